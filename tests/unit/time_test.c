/* What recorded cases cannot show of src/time: whole ranges of the calendar, zone rules in the far
 * future, damaged zone files, and independence from the machine's zone and database. */
#include <glib.h>
#include <glib/gstdio.h>
#include <time.h>

#include "suite.h"
#include "time/tzinfo.h"
#include "time/zone_database.h"
#include "value/ops.h"

static Vm vm;
static char *folder;

static void set_up(void) {
    vm_init(&vm);
    folder = g_dir_make_tmp("airpact-zones-XXXXXX", NULL);
    ck_assert_ptr_nonnull(folder);
}

static void tear_down(void) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_remove(folder);
    g_free(folder);
    g_unsetenv("TZDIR");
    g_unsetenv("TZ");
    vm_free(&vm);
}

static void assert_text(Value value, const char *expected) {
    ck_assert_msg(!is_failed(value), "%.*s", TEXT_ARG(vm.error.message));
    ck_assert_str_eq(vm_string(&vm, value_text(value)), expected);
}

static Instant instant_of(const char *text) {
    Instant instant = 0;
    ck_assert(instant_parse(text_of(text), &instant));
    return instant;
}

static void add_big_endian(Buffer *out, uint32_t number) {
    uint32_t swapped = GUINT32_TO_BE(number);
    buffer_add(out, (Text){(const char *)&swapped, sizeof swapped});
}

/* A TZif file that is on UTC until 1970, and then an hour ahead under `rule`. */
static Text zone_file(const char *rule) {
    Buffer out = {&vm};
    buffer_add_string(&out, "TZif2");
    buffer_add_repeated(&out, (Text){"", 1}, 39);
    buffer_add_string(&out, "TZif2");
    buffer_add_repeated(&out, (Text){"", 1}, 27);
    add_big_endian(&out, 1); /* changes */
    add_big_endian(&out, 2); /* periods */
    add_big_endian(&out, 8); /* letters */
    buffer_add(&out, TEXT("\0\0\0\0\0\0\0\0\1"));
    buffer_add(&out, TEXT("\0\0\0\0\0\0"
                          "\0\0\x0e\x10\0\4"));
    buffer_add(&out, TEXT("OLD\0NEW\0"));
    buffer_printf(&out, "\n%s\n", rule);
    return buffer_text(&out);
}

static void install(const char *name, Text content) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    ck_assert(g_file_set_contents(path, content.data, (gssize)content.length, NULL));
    g_setenv("TZDIR", folder, true);
}

static ZoneSearch search(Text name) {
    const Zone *zone;
    return zone_find(&vm, name, &zone);
}

START_TEST(every_day_agrees_with_the_c_library) {
    for (int64_t day = FIRST_DAY; day <= LAST_DAY; day++) {
        time_t seconds = day * SECONDS_PER_DAY;
        struct tm expected;
        gmtime_r(&seconds, &expected);
        Civil civil = civil_of(day * MICROS_PER_DAY);
        if (civil.year != expected.tm_year + 1900 || civil.month != expected.tm_mon + 1 ||
            civil.day != expected.tm_mday || day_of_year(civil) != expected.tm_yday + 1 ||
            (weekday_of(day) + 1) % 7 != expected.tm_wday || civil_fault(civil) ||
            wall_of(civil) != day * MICROS_PER_DAY) {
            ck_abort_msg("day %lld", (long long)day);
        }
    }
}
END_TEST

START_TEST(iso_weeks_go_both_ways_through_400_years) {
    for (int64_t day = 0; day < 146097; day++) {
        IsoWeek iso = wall_iso_week(day * MICROS_PER_DAY);
        int64_t found = 0;
        if (!iso_week_find(iso.year, iso.week, weekday_of(day) + 1, &found) || found != day) {
            ck_abort_msg("day %lld", (long long)day);
        }
    }
}
END_TEST

START_TEST(instants_are_read_in_utc_and_within_range) {
    ck_assert_int_eq(instant_of("1970-01-01T02:00:00.000001+02:00"), 1);
    ck_assert_int_eq(instant_of("1970-01-02"), MICROS_PER_DAY);
    static const char *const refused[] = {"", "2026-02-30", "0001-01-01T00:00+01:00",
                                          "9999-12-31T23:00-01:00", "2026-01-20\xff"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        Instant instant;
        ck_assert_msg(!instant_parse(text_of(refused[i]), &instant), "%s", refused[i]);
    }
}
END_TEST

static const struct {
    const char *rule, *change, *before, *after;
} RULE_CHANGES[] = {
    {"CET-1CEST,M3.5.0,M10.5.0/3", "2100-03-28T01:00", "CET", "CEST"},
    {"CET-1CEST,M3.5.0,M10.5.0/3", "9999-10-31T01:00", "CEST", "CET"},
    {"IST-1GMT0,M10.5.0,M3.5.0/1", "2040-10-28T01:00", "IST", "GMT"}, /* negative saving */
    {"<+1030>-10:30<+11>-11,M10.1.0,M4.1.0", "2050-04-02T15:00", "+11", "+1030"},
    {"<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "2050-03-27T01:00", "-02", "-01"},
    {"IST-2IDT,M3.4.4/26,M10.5.0", "2050-03-25T00:00", "IST", "IDT"},
    {"A0B,J60/0,J300", "2048-03-01T00:00", "A", "B"},
    {"A0B,59/0,300", "2048-02-29T00:00", "A", "B"},
};

START_TEST(a_rule_changes_the_clocks_at_the_right_second) {
    const Zone *zone = zone_parse(&vm, zone_file(RULE_CHANGES[_i].rule));
    ck_assert_ptr_nonnull(zone);
    Instant change = instant_of(RULE_CHANGES[_i].change);
    bool fold;
    const Period *before = zone_period_at_instant(zone, change - 1, &fold);
    const Period *after = zone_period_at_instant(zone, change, &fold);
    assert_text(str_value(before->abbreviation), RULE_CHANGES[_i].before);
    assert_text(str_value(after->abbreviation), RULE_CHANGES[_i].after);
    ck_assert_int_eq(fold, after->offset < before->offset);

    Wall unclear = change + MIN(before->offset, after->offset) * MICROS_PER_SECOND;
    ck_assert_ptr_eq(zone_period_at_wall(zone, unclear, false), before);
    ck_assert_ptr_eq(zone_period_at_wall(zone, unclear, true), after);
}
END_TEST

START_TEST(a_cut_zone_file_is_refused) {
    Text file = zone_file("NEW-1");
    ck_assert_ptr_nonnull(zone_parse(&vm, file));
    for (size_t length = 0; length < file.length; length++) {
        g_autofree char *cut = g_memdup2(file.data, length);
        ck_assert_ptr_null(zone_parse(&vm, (Text){cut, length}));
    }
    ck_assert(!vm_failed(&vm));
}
END_TEST

START_TEST(a_damaged_zone_file_is_refused_or_stays_sane) {
    Text file = zone_file("NEW-1DST,M3.5.0,M10.5.0/3");
    for (size_t i = 0; i < file.length * 3; i++) {
        g_autofree char *damaged = g_memdup2(file.data, file.length);
        damaged[i / 3] = "\x7f\xff"
                         "9"[i % 3];
        const Zone *zone = zone_parse(&vm, (Text){damaged, file.length});
        if (zone) {
            ck_assert_int_lt(abs(zone_period_at_wall(zone, FIRST_WALL, true)->offset),
                             SECONDS_PER_DAY);
            ck_assert_int_lt(abs(zone_period_at_wall(zone, LAST_WALL, false)->offset),
                             SECONDS_PER_DAY);
        }
    }
}
END_TEST

START_TEST(a_name_never_leaves_the_database) {
    install("Zone", zone_file("NEW-1"));
    ck_assert_int_eq(search(TEXT("Zone")), ZONE_FOUND);
    g_autofree char *base = g_path_get_basename(folder);
    g_autofree char *roundabout = g_strdup_printf("../%s/Zone", base);
    g_autofree char *absolute = g_build_filename(folder, "Zone", NULL);
    ck_assert_int_eq(search(text_of(roundabout)), ZONE_BAD_NAME);
    ck_assert_int_eq(search(text_of(absolute)), ZONE_BAD_NAME);
    ck_assert_int_eq(search(TEXT("./Zone")), ZONE_BAD_NAME);
    ck_assert_int_eq(search(TEXT("Zone\0x")), ZONE_BAD_NAME);
}
END_TEST

/* Airflow's message holds a path of its machine, so this is not among the recorded cases. */
START_TEST(a_region_is_a_folder_and_no_zone) {
    g_autofree char *region = g_build_filename(folder, "Europe", NULL);
    ck_assert_int_eq(g_mkdir(region, 0700), 0);
    g_setenv("TZDIR", folder, true);
    ck_assert(is_failed(pendulum_timezone(&vm, STR("Europe"))));
    ck_assert_str_eq(vm.error.type->name, "IsADirectoryError");
}
END_TEST

START_TEST(the_machines_own_zone_is_refused) {
    install("localtime", zone_file("NEW-1"));
    ck_assert_int_eq(search(TEXT("localtime")), ZONE_FAILED);
    ck_assert_ptr_eq(vm.error.type, &UnsupportedError);
}
END_TEST

START_TEST(an_old_name_without_a_file_is_found_in_the_index) {
    install("UTC", zone_file("NEW-1"));
    install("tzdata.zi", TEXT("# version\nL UTC Old/Name\nL UTC Older\n"));
    ck_assert_int_eq(search(TEXT("Old/Name")), ZONE_FOUND);
    ck_assert_int_eq(search(TEXT("Older")), ZONE_FOUND);
    ck_assert_int_eq(search(TEXT("Old")), ZONE_UNKNOWN);
}
END_TEST

START_TEST(without_a_database_only_utc_is_known) {
    g_setenv("TZDIR", folder, true);
    assert_text(value_repr(&vm, pendulum_timezone(&vm, STR("UTC"))), "Timezone('UTC')");
    ck_assert(is_failed(pendulum_timezone(&vm, STR("Europe/Paris"))));
    ck_assert_ptr_eq(vm.error.type, &UnsupportedError);
}
END_TEST

START_TEST(the_local_zone_is_utc_on_any_machine) {
    g_setenv("TZ", "JST-9", true);
    tzset();
    Value naive = datetime_fromisoformat(&vm, TEXT("1970-01-02"));
    assert_text(time_strftime(&vm, naive, TEXT("%s")), "86400");
    assert_text(time_isoformat(&vm, value_invoke(&vm, naive, "astimezone", NULL, 0)),
                "1970-01-02T00:00:00+00:00");
    Value module = time_module_value(&vm, ABSENT);
    assert_text(value_invoke(&vm, module, "ctime", (Value[]){int_value(0)}, 1),
                "Thu Jan  1 00:00:00 1970");
}
END_TEST

/* If it did sleep, this test would not end. */
START_TEST(sleep_returns_at_once) {
    Value century = float_value(3.2e9);
    ck_assert(is_none(value_invoke(&vm, time_module_value(&vm, ABSENT), "sleep", &century, 1)));
}
END_TEST

START_TEST(another_language_is_unsupported_and_never_english) {
    const Value arguments[] = {STR("MMMM"), STR("fr")};
    ck_assert(
        is_failed(value_invoke(&vm, instant_value(&vm, 0, AS_PENDULUM), "format", arguments, 2)));
    ck_assert_ptr_eq(vm.error.type, &UnsupportedError);
}
END_TEST

START_TEST(a_date_that_today_would_complete_is_unsupported) {
    static const char *const texts[] = {"March 2026", "10:30", "01/02/03", "2026-01-20 10:00 EST"};
    Value parser = value_getattr(&vm, dateutil_module_value(&vm, ABSENT), TEXT("parser"));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        value_invoke(&vm, parser, "parse", (Value[]){str_value(text_of(texts[i]))}, 1);
        ck_assert_ptr_eq(vm_take_error(&vm).type, &UnsupportedError);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("time");
    TCase *tests = suite_add_case(suite, "time");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, every_day_agrees_with_the_c_library);
    tcase_add_test(tests, iso_weeks_go_both_ways_through_400_years);
    tcase_add_test(tests, instants_are_read_in_utc_and_within_range);
    tcase_add_loop_test(tests, a_rule_changes_the_clocks_at_the_right_second, 0,
                        COUNT_OF(RULE_CHANGES));
    tcase_add_test(tests, a_cut_zone_file_is_refused);
    tcase_add_test(tests, a_damaged_zone_file_is_refused_or_stays_sane);
    tcase_add_test(tests, a_name_never_leaves_the_database);
    tcase_add_test(tests, a_region_is_a_folder_and_no_zone);
    tcase_add_test(tests, the_machines_own_zone_is_refused);
    tcase_add_test(tests, an_old_name_without_a_file_is_found_in_the_index);
    tcase_add_test(tests, without_a_database_only_utc_is_known);
    tcase_add_test(tests, the_local_zone_is_utc_on_any_machine);
    tcase_add_test(tests, sleep_returns_at_once);
    tcase_add_test(tests, another_language_is_unsupported_and_never_english);
    tcase_add_test(tests, a_date_that_today_would_complete_is_unsupported);
    return suite;
}
