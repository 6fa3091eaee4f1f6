/* Reading a TZif file, and finding the period in force at a time. The list of changes stays as the
 * file has it, big-endian, and is searched in place. */
#include "time/zone.h"

enum { HEADER_BYTES = 44, COUNTS_OFFSET = 20, PERIOD_BYTES = 6, TIME_BYTES = 8 };

struct Zone {
    Text file;
    const uint8_t *times;   /* when each change happens, in rising order */
    const uint8_t *targets; /* the index of the period that each change starts */
    size_t change_count;
    Period *periods; /* the first is in force before any change */
    size_t period_count;
    bool has_rule;
    ZoneRule rule;
};

/* The counts in a header, in the file's order. */
typedef struct {
    size_t utc_flags, standard_flags, leap_seconds, changes, periods, letters;
} Counts;

static uint64_t read_big_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

/* Cuts a header and its block of data off the front of `*rest`. Gives the data, or NULL. */
static const uint8_t *take_block(Text *rest, size_t time_bytes, Counts *counts) {
    if (rest->length < HEADER_BYTES || !text_starts_with(*rest, TEXT("TZif"))) {
        return NULL;
    }
    const uint8_t *header = (const uint8_t *)rest->data;
    size_t n[6];
    for (size_t i = 0; i < COUNT_OF(n); i++) {
        n[i] = read_big_endian(header + COUNTS_OFFSET + 4 * i, 4);
    }
    *counts = (Counts){n[0], n[1], n[2], n[3], n[4], n[5]};
    uint64_t size = (uint64_t)HEADER_BYTES + counts->changes * (time_bytes + 1) +
                    counts->periods * PERIOD_BYTES + counts->letters +
                    counts->leap_seconds * (time_bytes + 4) + counts->standard_flags +
                    counts->utc_flags;
    if (size > rest->length) {
        return NULL;
    }
    *rest = text_from(*rest, size);
    return header + HEADER_BYTES;
}

static bool read_periods(Zone *zone, const uint8_t *data, size_t letter_count) {
    const char *letters = (const char *)data + zone->period_count * PERIOD_BYTES;
    for (size_t i = 0; i < zone->period_count; i++, data += PERIOD_BYTES) {
        int32_t offset = (int32_t)read_big_endian(data, 4);
        size_t name = data[5];
        if (name >= letter_count || offset <= -SECONDS_PER_DAY || offset >= SECONDS_PER_DAY) {
            return false;
        }
        Text abbreviation = {letters + name, strnlen(letters + name, letter_count - name)};
        zone->periods[i] = (Period){offset, 0, data[4] != 0, abbreviation};
    }
    return true;
}

static int64_t change_time(const Zone *zone, size_t index) {
    return (int64_t)read_big_endian(zone->times + index * TIME_BYTES, TIME_BYTES);
}

static bool changes_are_sound(const Zone *zone) {
    for (size_t i = 0; i < zone->change_count; i++) {
        int64_t at = change_time(zone, i);
        if (zone->targets[i] >= zone->period_count || at < INT64_MIN / 2 || at > INT64_MAX / 2) {
            return false;
        }
    }
    return true;
}

/* The footer is a rule, which may be empty, between two newlines. */
static bool read_rule(Zone *zone, Text footer) {
    if (footer.length < 2 || footer.data[0] != '\n' || footer.data[footer.length - 1] != '\n') {
        return false;
    }
    zone->has_rule = footer.length > 2;
    return !zone->has_rule ||
           zone_rule_parse(text_slice(footer, 1, footer.length - 1), &zone->rule);
}

static Period *period_after(const Zone *zone, size_t changes) {
    return &zone->periods[changes ? zone->targets[changes - 1] : 0];
}

static int saving_against(const Period *daylight, const Period *other) {
    return other->is_dst ? 0 : daylight->offset - other->offset;
}

/* The file does not say how much a period saves. zoneinfo compares it with the standard time next
 * to its first use, and assumes an hour when that tells nothing. */
static void infer_savings(Zone *zone) {
    for (size_t n = 2; n <= zone->change_count; n++) {
        Period *period = period_after(zone, n);
        if (period->is_dst && !period->saving) {
            period->saving = saving_against(period, period_after(zone, n - 1));
            bool is_last = period == &zone->periods[zone->period_count - 1];
            if (!period->saving && !is_last && n < zone->change_count) {
                period->saving = saving_against(period, period_after(zone, n + 1));
            }
        }
    }
    for (size_t i = 0; i < zone->period_count; i++) {
        if (zone->periods[i].is_dst && !zone->periods[i].saving) {
            zone->periods[i].saving = SECONDS_PER_HOUR;
        }
    }
}

const Zone *zone_parse(Vm *vm, Text file) {
    Text rest = file;
    Counts counts;
    /* The first block repeats the second with 32-bit times. */
    const uint8_t *data =
        take_block(&rest, 4, &counts) ? take_block(&rest, TIME_BYTES, &counts) : NULL;
    Zone *zone = data && counts.periods ? vm_alloc(vm, sizeof *zone) : NULL;
    if (!zone) {
        return NULL;
    }
    *zone = (Zone){
        .file = file,
        .times = data,
        .targets = data + counts.changes * TIME_BYTES,
        .change_count = counts.changes,
        .periods = vm_calloc(vm, counts.periods, sizeof(Period)),
        .period_count = counts.periods,
    };
    if (!zone->periods || !read_periods(zone, zone->targets + counts.changes, counts.letters) ||
        !changes_are_sound(zone) || !read_rule(zone, rest)) {
        return NULL;
    }
    infer_savings(zone);
    return zone;
}

/* What a number of seconds was read from. */
typedef enum { IN_UTC, ON_WALL, ON_WALL_FOLDED } Reading;

/* When a change takes effect for such a reading. On the wall it spans the repeated or skipped
 * stretch, which counts as after the change only when folded. */
static int64_t threshold(ClockChange change, Reading reading) {
    if (reading == IN_UTC) {
        return change.at;
    }
    bool rises = change.after->offset > change.before->offset;
    return change.at + (rises == (reading == ON_WALL) ? change.after : change.before)->offset;
}

static ClockChange listed_change(const Zone *zone, size_t index) {
    return (ClockChange){change_time(zone, index), period_after(zone, index),
                         period_after(zone, index + 1)};
}

static size_t count_changes_until(const Zone *zone, int64_t seconds, Reading reading) {
    size_t low = 0, high = zone->change_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (threshold(listed_change(zone, middle), reading) <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* `latest`, or a later change that the rule makes by then. */
static ClockChange follow_rule(const ZoneRule *rule, ClockChange latest, int64_t seconds,
                               Reading reading) {
    int this_year = civil_of(seconds * MICROS_PER_SECOND).year;
    for (int i = 0; i < 6; i++) {
        ClockChange change = zone_rule_change(rule, this_year - 1 + i / 2, i % 2 == 0);
        if (change.at >= latest.at && threshold(change, reading) <= seconds) {
            latest = change;
        }
    }
    return latest;
}

static ClockChange latest_change(const Zone *zone, int64_t seconds, Reading reading) {
    size_t passed = count_changes_until(zone, seconds, reading);
    ClockChange latest = passed ? listed_change(zone, passed - 1)
                                : (ClockChange){INT64_MIN / 2, zone->periods, zone->periods};
    if (passed < zone->change_count || !zone->has_rule || threshold(latest, reading) == seconds) {
        return latest;
    }
    const ZoneRule *rule = &zone->rule;
    latest.after =
        latest.after->is_dst && rule->daylight.is_dst ? &rule->daylight : &rule->standard;
    return rule->daylight.is_dst ? follow_rule(rule, latest, seconds, reading) : latest;
}

const Period *zone_period_at_wall(const Zone *zone, Wall wall, bool fold) {
    int64_t seconds = floor_divide(wall, MICROS_PER_SECOND);
    return latest_change(zone, seconds, fold ? ON_WALL_FOLDED : ON_WALL).after;
}

const Period *zone_period_at_instant(const Zone *zone, Instant instant, bool *fold) {
    int64_t seconds = floor_divide(instant, MICROS_PER_SECOND);
    ClockChange change = latest_change(zone, seconds, IN_UTC);
    *fold = seconds - change.at < change.before->offset - change.after->offset;
    return change.after;
}

const Period *zone_only_period(const Zone *zone) {
    return zone->period_count == 1 && !zone->rule.daylight.is_dst ? zone->periods : NULL;
}

/* What the period after `changes` saves on the nearest standard time in one direction, or 0. */
static int saving_towards(const Zone *zone, size_t changes, int direction) {
    for (size_t n = changes; n <= zone->change_count; n += direction) {
        if (!period_after(zone, n)->is_dst) {
            return saving_against(period_after(zone, changes), period_after(zone, n));
        }
    }
    return 0;
}

bool zone_evident_saving(const Zone *zone, Wall wall, bool fold, int *saving) {
    const Period *period = zone_period_at_wall(zone, wall, fold);
    if (!period->is_dst || period == &zone->rule.daylight) {
        *saving = period->saving;
        return true;
    }
    size_t passed = count_changes_until(zone, floor_divide(wall, MICROS_PER_SECOND),
                                        fold ? ON_WALL_FOLDED : ON_WALL);
    int earlier = saving_towards(zone, passed, -1), later = saving_towards(zone, passed, 1);
    *saving = earlier ? earlier : later ? later : SECONDS_PER_HOUR;
    return !earlier || !later || earlier == later;
}

bool zone_equal(const Zone *a, const Zone *b) {
    return text_equal(a->file, b->file);
}
