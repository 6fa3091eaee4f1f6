/* The local zone. Python asks the C library, so this does too, and every form of TZ means the same
 * to both. Nothing is read until a template asks for local time. */
#include "time/local_zone.h"

#include <glib.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "time/zone_database.h"
#include "value/str.h"

#define MACHINE_ZONE "/etc/localtime"
#define MACHINE_ZONE_NAME "/etc/timezone"
#define DEFAULT_ZONE_SETTING "AIRFLOW__CORE__DEFAULT_TIMEZONE"

static bool uses_machine;

void local_zone_use_machine(void) {
    uses_machine = true;
}

/* TZ without its optional colon, or "". */
static const char *zone_setting(void) {
    const char *setting = uses_machine ? getenv("TZ") : NULL;
    return setting ? setting + (*setting == ':') : "";
}

/* As in EST5EDT or <+03>-3: a name, and then an offset. */
static bool is_posix_rule(const char *setting) {
    size_t name = strcspn(setting, "+-0123456789/");
    return *setting == '<' || (name >= strlen("UTC") && setting[name] && setting[name] != '/');
}

static bool is_installed(const char *name) {
    g_autofree char *path =
        *name == '/' ? g_strdup(name) : g_build_filename(zone_database_folder(), name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool local_zone_check(Vm *vm) {
    static bool is_sound;
    const char *setting = zone_setting();
    if (!*setting || is_sound) {
        return true;
    }
    is_sound = text_is_one_of(text_of(setting), "UTC GMT") || is_posix_rule(setting) ||
               is_installed(setting);
    return is_sound ||
           vm_fail(vm, &UnsupportedError,
                   "TZ names the zone '%s', which is not installed: correct it, or install tzdata",
                   setting);
}

bool default_zone_check(Vm *vm) {
    const char *setting = uses_machine ? getenv(DEFAULT_ZONE_SETTING) : NULL;
    return !setting || g_ascii_strcasecmp(setting, "utc") == 0 ||
           vm_fail(vm, &UnsupportedError,
                   DEFAULT_ZONE_SETTING " is '%s', and only utc is supported: give start_date and "
                                        "end_date with an offset",
                   setting);
}

Period local_period(Instant instant) {
    time_t seconds = floor_divide(instant, MICROS_PER_SECOND);
    struct tm fields;
    if (!uses_machine || !localtime_r(&seconds, &fields)) {
        return (Period){.abbreviation = TEXT("UTC")};
    }
    return (Period){(int)fields.tm_gmtoff, 0, fields.tm_isdst > 0, text_of(fields.tm_zone)};
}

Seasons local_seasons(void) {
    const int64_t year = 365 * MICROS_PER_DAY + 6 * MICROS_PER_HOUR;
    Instant new_year = instant_now() / year * year;
    Period january = local_period(new_year), july = local_period(new_year + year / 2);
    return january.offset > july.offset ? (Seasons){july, january} : (Seasons){january, july};
}

static int64_t offset_at(Instant instant) {
    return local_period(instant).offset * MICROS_PER_SECOND;
}

Wall local_wall_at(Vm *vm, Instant instant, bool *fold) {
    local_zone_check(vm);
    int64_t offset = offset_at(instant);
    int64_t set_back = offset_at(instant - MICROS_PER_DAY) - offset;
    *fold = set_back > 0 && offset_at(instant - set_back) == offset + set_back;
    return instant + offset;
}

/* Of the offsets in force around `wall`, the one that leads back to it. */
Instant local_instant(Vm *vm, Wall wall, bool fold) {
    local_zone_check(vm);
    Instant first = wall - offset_at(wall);
    bool first_fits = first + offset_at(first) == wall;
    Instant nearby = fold ? first + MICROS_PER_DAY : first - MICROS_PER_DAY;
    Instant second = wall - offset_at(first_fits ? nearby : first);
    if (second + offset_at(second) == wall) {
        return second;
    }
    if (first_fits) {
        return first;
    }
    return fold ? MIN(first, second) : MAX(first, second);
}

int64_t local_mktime(Vm *vm, Civil civil, int dst_flag) {
    if (!uses_machine || !local_zone_check(vm)) {
        /* Fields that claim summer time, in a zone without any, are taken to be an hour ahead. */
        return floor_divide(wall_of(civil), MICROS_PER_SECOND) -
               (dst_flag > 0 ? SECONDS_PER_HOUR : 0);
    }
    return mktime(&(struct tm){.tm_year = civil.year - 1900,
                               .tm_mon = civil.month - 1,
                               .tm_mday = civil.day,
                               .tm_hour = civil.hour,
                               .tm_min = civil.minute,
                               .tm_sec = civil.second,
                               .tm_isdst = dst_flag});
}

/* The name of the zone that the machine's own file links to. */
static Value linked_name(Vm *vm) {
    if (!uses_machine || access(MACHINE_ZONE, F_OK) != 0) {
        return STR("UTC");
    }
    g_autofree char *target = g_file_read_link(MACHINE_ZONE, NULL);
    const char *folder = target ? strstr(target, "zoneinfo/") : NULL;
    if (!folder) {
        return raise_error(vm, &UnsupportedError, "the local zone has no name; set TZ to one");
    }
    return str_copy(vm, text_of(folder + strlen("zoneinfo/")));
}

Value local_name_for_dateutil(Vm *vm) {
    const char *setting = zone_setting();
    if (!local_zone_check(vm)) {
        return FAILED;
    }
    return *setting ? str_value(text_of(setting)) : linked_name(vm);
}

/* pendulum passes over a TZ that is a rule. */
Value local_name_for_pendulum(Vm *vm) {
    const char *setting = zone_setting();
    if (*setting == '/') {
        return raise_error(vm, &UnsupportedError, "the local zone has no name; set TZ to one");
    }
    if (*setting && (!is_posix_rule(setting) || is_installed(setting))) {
        return local_name_for_dateutil(vm);
    }
    g_autofree char *name = NULL;
    if (uses_machine && g_file_get_contents(MACHINE_ZONE_NAME, &name, NULL, NULL)) {
        return str_copy(vm, (Text){name, strcspn(name, " #\r\n")});
    }
    return linked_name(vm);
}
