/* Answers compare.py's questions with the runtime's timetables, for the release that is named.
 *
 * A question is a line of JSON, with moments in microseconds. Its answer is a line with the dates
 * of four runs, each null if there is none, or with "refused". */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "airflow/schedule/timetable.h"
#include "value/containers.h"
#include "value/json.h"

static int64_t number(Value question, const char *key, int64_t otherwise) {
    Value value = dict_find(question, text_of(key));
    return value.kind == VALUE_INT ? value.integer : otherwise;
}

static Switch switch_at(Value question, const char *key) {
    static const Switch SWITCHES[] = {SWITCH_DEFAULT, SWITCH_OFF, SWITCH_ON};
    return SWITCHES[number(question, key, -1) + 1];
}

static TimetableSpec spec_of(Vm *vm, Value question) {
    Value cron = dict_find(question, TEXT("cron"));
    return (TimetableSpec){
        .kind = (TimetableKind)number(question, "kind", 0),
        .cron = cron.kind == VALUE_STR ? value_text(cron) : (Text){NULL},
        .delta = {number(question, "months", 0), number(question, "seconds", 0)},
        .interval = {number(question, "interval_months", 0), number(question, "interval", 0)},
        .zone = tz_in(pendulum_timezone(vm, dict_find(question, TEXT("zone")))),
        .start = number(question, "start", NO_DATE),
        .end = number(question, "end", NO_DATE),
        .catchup = switch_at(question, "catchup"),
        .creates_intervals = switch_at(question, "cron_setting"),
    };
}

static void answer(Vm *vm, Value question, const Release *release) {
    static const struct {
        const char *key;
        bool (*find)(const Timetable *, Timestamp, RunDates *);
    } RUNS[] = {{"last", timetable_last_run},
                {"first", timetable_first_run},
                {"starting", timetable_run_starting},
                {"manual", timetable_manual_run}};
    TimetableSpec spec = spec_of(vm, question);
    Timetable timetable;
    if (vm_failed(vm) || !timetable_init(vm, &timetable, &spec, release)) {
        puts("\"refused\"");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        RunDates run;
        printf("%s\"%s\": ", i ? ", " : "{", RUNS[i].key);
        if (RUNS[i].find(&timetable, number(question, RUNS[i].key, 0), &run)) {
            printf("[%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "]", run.logical_date,
                   run.data_interval_start, run.data_interval_end, run.run_after);
        } else {
            fputs("null", stdout);
        }
    }
    puts("}");
}

int main(int argc, char **argv) {
    const Release *release = release_nearest(argc > 1 ? argv[1] : "");
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        Vm vm;
        vm_init(&vm);
        answer(&vm, json_decode(&vm, text_of(line)), release);
        vm_free(&vm);
    }
    free(line);
    return 0;
}
