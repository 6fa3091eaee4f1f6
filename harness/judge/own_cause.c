/* The harm and the fix of each kind of ruling. Every symptom has a fix: the first row of FIXES
 * that fits it, or else its verdict's. */
#include "judge/own_cause.h"

#include <fnmatch.h>

static const char QUOTE_FOR_THE_PLACE[] =
    "Quote each value for the place in the command where it stands, and fail the task where no "
    "quoting is safe. docs/shell-quoting.md has the table of places.";

static const struct {
    const char *symptom; /* a pattern */
    const char *fix;
} FIXES[] = {
    {"rule 1: the task executes*",
     "Let a rendering error end the attempt: never catch it and go on to execute the task."},
    {"rule 1: *", "Render every string of every template field, and fail the task when rendering "
                  "fails. Never fall back to the text as it was written."},
    {"rule 2: *wrong field*", "Render the fields one at a time, and name the one that raised."},
    {"rule 2: *trace*", "Log the line that names the field first, and any traceback after it."},
    {"rule 2: *several lines*", "Escape the line ends of the error's message in the log line."},
    {"rule 2: *", "When a field fails to render, log one line: template field 'FIELD' of OWNER "
                  "failed to render: TYPE: MESSAGE."},
    {"rule 3: *state*", "Treat a rendering error as any failure of the task: retry while tries are "
                        "left, and then fail."},
    {"rule 3: *", "Run on_failure_callback exactly once, on the last attempt, for every kind of "
                  "task, and hand it the error that failed the task."},
    {"rule 4: *", "Import Jinja2 only for text that holds a template, and fail such a task with a "
                  "clear error when it is missing."},
    {"rule 5: *", QUOTE_FOR_THE_PLACE},
    {"rule 6: *", "Put `macros` and `logical_date` in every task's context, and supply the basic "
                  "macros yourself where the Task SDK is missing."},
    {"bash values are quoted, yet*", "Declare the deviation `shell-quoting`, or paste values into "
                                     "the command as Airflow does."},
    {"other arguments: *", "Hand the value to the command through the task's `env`, or rewrite the "
                           "command as the result's detail says."},
    {"*is not in the context", "Add the name to the context, with Airflow's value. `airpact "
                               "context` lists every key that is missing."},
    {"there is no filter*", "Register the filter in the environment that renders the fields."},
    {"* has no `*", "Give the object this member. `airpact context` lists every member that is "
                    "missing, with Airflow's value."},
    {"* is empty", "Give it Airflow's value. If the name is undefined, StrictUndefined would make "
                   "this loud: see `airpact strict`."},
    {"executes where Airflow fails*",
     "Fail the task before it executes, with the error that Airflow raises in the example."},
    {"* where Airflow fails with *", "Raise the type of error that Airflow raises in the example."},
    {"fails with UnsupportedError*", "The runtime refuses this on purpose. Support it only if real "
                                     "templates need it, and if that is safe."},
    {"a DAG file could not be read", "Mend the error in the result's detail, and run again."},
    {"Airflow's answer is not known*", "Run again with --live, which asks real Airflow."},
};

static const char *fix_of_verdict(Verdict verdict) {
    switch (verdict) {
    case VERDICT_CRASH:
        return "Answer every scenario with one well-formed line, and report a task's failure in it "
               "instead of exiting. The result's detail has what the target wrote.";
    case VERDICT_TIMEOUT:
        return "Flush each answer and bound the work that a template can ask for, or raise the "
               "target's `timeout`.";
    case VERDICT_UNSUPPORTED:
        return "Support what is refused. If the runtime never deploys such a task, name the "
               "scenario's key under the target's `refuses`.";
    case VERDICT_UNRECORDED:
        return "Record Airflow's answer with `airpact record`, and the same `--airflow` as this "
               "run.";
    case VERDICT_LOUD:
        return "Start from the example's error, and make it render as Airflow does.";
    default:
        return "Give the value that Airflow gives in the example, or fail the task instead of "
               "running it with another.";
    }
}

const char *fix_of_own_cause(const Difference *difference) {
    for (size_t i = 0; i < COUNT_OF(FIXES); i++) {
        if (fnmatch(FIXES[i].symptom, difference->symptom, 0) == 0) {
            return FIXES[i].fix;
        }
    }
    return fix_of_verdict(difference->verdict);
}

Harm harm_of_ruling(const Difference *difference) {
    if (!verdict_is_gap(difference->verdict)) {
        return HARM_UNJUDGED;
    }
    if (difference->verdict != VERDICT_BREACH) {
        return difference->verdict == VERDICT_SILENT ? HARM_SILENT : HARM_LOUD;
    }
    if (strstr(difference->symptom, "runs as a command")) {
        return HARM_CODE;
    }
    if (difference->rule == 1 || strstr(difference->symptom, "raw template text")) {
        return HARM_RAW;
    }
    bool alters_a_value = difference->rule == 5 && !strstr(difference->symptom, "is refused");
    return alters_a_value ? HARM_SILENT : HARM_LOUD;
}
