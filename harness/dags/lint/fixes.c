/* Choosing a fix that is right for the DAG at hand. */
#include "dags/lint/fixes.h"

const char INTERVAL_FIX[] =
    "schedule the DAG with `CronDataIntervalTimetable` or `DeltaDataIntervalTimetable`, which also "
    "moves a scheduled run's `logical_date` and `ds` back to the start of its interval";

/* What a replacement needs of the DAG. */
typedef enum { NEEDS_NOTHING, NEEDS_DATE, NEEDS_INTERVAL, NEEDS_PLAIN_SCHEDULE } Need;

#define NEXT_DATE "(logical_date if dag_run.run_type == 'manual' else data_interval_end)"

/* Each is one operand, so that it can stand wherever the name stood. */
static const struct {
    const char *owner;
    const char *names;
    Need need;
    const char *code;
} REPLACEMENTS[] = {
    {NULL, "execution_date", NEEDS_DATE, "logical_date"},
    {NULL, "yesterday_ds", NEEDS_DATE, "macros.ds_add(ds, -1)"},
    {NULL, "yesterday_ds_nodash", NEEDS_DATE, "macros.ds_add(ds, -1).replace('-', '')"},
    {NULL, "tomorrow_ds", NEEDS_DATE, "macros.ds_add(ds, 1)"},
    {NULL, "tomorrow_ds_nodash", NEEDS_DATE, "macros.ds_add(ds, 1).replace('-', '')"},
    {NULL, "next_execution_date", NEEDS_INTERVAL, NEXT_DATE},
    {NULL, "next_ds", NEEDS_INTERVAL, "(" NEXT_DATE " | ds)"},
    {NULL, "next_ds_nodash", NEEDS_INTERVAL, "(" NEXT_DATE " | ds_nodash)"},
    {"dag_run", "execution_date", NEEDS_DATE, "dag_run.logical_date"},
    {"dag_run", "external_trigger", NEEDS_NOTHING, "(dag_run.run_type == 'manual')"},
    {"ti", "execution_date logical_date", NEEDS_DATE, "dag_run.logical_date"},
    {"ti", "dag_run", NEEDS_NOTHING, "dag_run"},
    {"dag", "schedule_interval", NEEDS_PLAIN_SCHEDULE, "dag.schedule"},
    {"dag", "schedule", NEEDS_PLAIN_SCHEDULE, "dag.schedule_interval"},
};

/* Names whose value nothing else has, though something looks as if it did. */
static const struct {
    const char *owner;
    const char *names;
    const char *advice;
} LOSSES[] = {
    {NULL, "prev_execution_date prev_ds prev_ds_nodash",
     "it was the schedule's tick before the logical date, and on a manual run the logical date "
     "itself; work that out from your schedule"},
    {NULL, "prev_execution_date_success",
     "it was the logical date of the last successful run, which the start of that run's interval "
     "is only if the run was scheduled; store the date that you need, as in a Variable"},
    {NULL, "conf",
     "it was Airflow's own configuration, not the run's; put the setting in a Variable or a param"},
    {NULL, "triggering_dataset_events",
     "`triggering_asset_events` has the events, but by asset rather than by URI, and with other "
     "members; rewrite the expression for it"},
    {NULL, "triggering_asset_events",
     "`triggering_dataset_events` has the events, but by URI rather than by asset, and with other "
     "members; rewrite the expression for it"},
    {"dag_run", "run_after",
     "it is the end of the interval on a scheduled run, but the time of the trigger on any other; "
     "choose the date that you mean for each"},
    {"ti", "get_dagrun", "write `dag_run` for the whole call"},
    {"ti", "previous_start_date_success",
     "it was the start of this task in the last successful run, and `prev_start_date_success` is "
     "the earlier start of that whole run"},
};

bool has_empty_intervals(const Check *check) {
    Schedule schedule = check->dag->schedule;
    return schedule == SCHEDULE_INSTANT ||
           (schedule == SCHEDULE_PLAIN &&
            !check->vocabulary->release->plain_schedules_have_intervals);
}

static const char *offer(Check *check, Need need, const char *code) {
    const Dag *dag = check->dag;
    if ((need == NEEDS_DATE || need == NEEDS_INTERVAL) && dag->runs_on_assets) {
        return "nothing keeps its value, since a run that an asset triggers has no logical date; "
               "choose another date for such runs, such as `dag_run.run_after`";
    }
    if (need == NEEDS_INTERVAL && dag->schedule != SCHEDULE_INTERVAL) {
        return "nothing keeps its value under this schedule: it was the next run's logical date, "
               "which is known only under `CronDataIntervalTimetable` or "
               "`DeltaDataIntervalTimetable`; if the DAG has a schedule, use one, and lint again";
    }
    if (need == NEEDS_PLAIN_SCHEDULE && dag->schedule != SCHEDULE_PLAIN) {
        return "nothing keeps its value under this schedule; write the value out";
    }
    if (need == NEEDS_DATE && dag->schedule == SCHEDULE_PLAIN) {
        return check_text(check,
                          "use `%s`, and keep Airflow 2's dates with `CronDataIntervalTimetable` "
                          "or `DeltaDataIntervalTimetable`: under this schedule, Airflow 3 dates "
                          "each run one period later",
                          code);
    }
    return check_text(check, "use `%s`", code);
}

const char *fix_for_version(Check *check, const char *owner, Text name) {
    for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        if (!g_strcmp0(owner, REPLACEMENTS[i].owner) &&
            text_is_one_of(name, REPLACEMENTS[i].names)) {
            return offer(check, REPLACEMENTS[i].need, REPLACEMENTS[i].code);
        }
    }
    for (size_t i = 0; i < COUNT_OF(LOSSES); i++) {
        if (!g_strcmp0(owner, LOSSES[i].owner) && text_is_one_of(name, LOSSES[i].names)) {
            return check_text(check, "nothing takes its place as it is: %s", LOSSES[i].advice);
        }
    }
    return "do without it, or name your version with --airflow";
}

/* The DAG's other runs have a logical date, and must keep it. */
#define ANY_DATE "(dag_run.logical_date or dag_run.run_after)"

const char *fix_for_missing_date(Check *check, Text name) {
    static const char FALLBACK[] = "which takes the time of the trigger when there is no date";
    if (text_is_one_of(name, "ds ds_nodash ts ts_nodash ts_nodash_with_tz")) {
        return check_text(check, "use `(" ANY_DATE " | %.*s)`, %s", TEXT_ARG(name), FALLBACK);
    }
    if (text_is(name, "logical_date")) {
        return check_text(check, "use `" ANY_DATE "`, %s", FALLBACK);
    }
    return "such a run has only the time of its trigger, `dag_run.run_after`, and no interval; "
           "test `dag_run.logical_date`, and choose what such a run should cover";
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* `a/{{ b }}.sql` as `{% include 'a/' ~ (b) ~ '.sql' %}`; NULL unless it is such a name. */
static char *as_include(const char *text) {
    if (!strstr(text, "{{") || !matches("^(?!/)([\\w./-]|\\{\\{(?!-)[^{}]+(?<!-)\\}\\})+$", text)) {
        return NULL;
    }
    g_autoptr(GRegex) tag =
        g_regex_new("\\{\\{\\s*(.*?)\\s*\\}\\}", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *name = g_regex_replace(tag, text, -1, 0, "' ~ (\\1) ~ '", 0, NULL);
    GString *include = g_string_new(NULL);
    g_string_printf(include, "{%% include '%s' %%}", name);
    g_string_replace(include, " '' ~", "", 0);
    return g_string_free(include, FALSE);
}

const char *fix_for_file_name(Check *check) {
    static const char ADD_FILE[] = "put the file in the DAG's folder or its `template_searchpath`, "
                                   "and give its path from there";
    g_autofree char *text = g_strndup(check->string->text.data, check->string->text.length);
    g_autofree char *include = as_include(text);
    const char *load =
        include ? check_text(check, "a file's name is not rendered, so write `%s`", include)
                : ADD_FILE;
    bool is_one_word = matches("^(\\{\\{.*?\\}\\}|\\S)*+$", text);
    /* A path is no query, and a relative one is no command in the task's empty working folder. */
    if (matches("^(sql|hql|query)\\b", check->string->field)) {
        if (!matches("(?i)\\n|\\b(select|insert|update|delete|create|copy|call|merge) ", text)) {
            return load;
        }
    } else if (g_str_equal(check->string->field, "bash_command")) {
        if (!is_one_word) {
            return "add a space after it";
        }
        if (!matches("^([/~$]|\\{\\{)", text)) {
            return load;
        }
        return check_text(check,
                          "to render the script, %s; to run it unrendered from the worker's disk, "
                          "end the text with `{{ '' }}`",
                          load);
    }
    return check_text(check,
                      "if this text is itself the value, end it with `{{ '' }}`, which adds "
                      "nothing; if a file's content is meant, %s",
                      load);
}

const char *fix_for_strftime(Check *check, const char *layout) {
    static const char *const CODES[][2] = {{"YYYY", "%Y"}, {"MM", "%m"}, {"DD", "%d"},
                                           {"HH", "%H"},   {"mm", "%M"}, {"ss", "%S"}};
    g_autoptr(GString) translated = g_string_new(NULL);
    if (!matches("^(YYYY|MM(?!M)|DD(?!D)|HH|(?<=HH|HH.)mm|ss|[T /:._-])+$", layout) ||
        matches("HH.?MM", layout)) {
        return "write the layout in `strftime`'s codes, such as `%Y` for the year";
    }
    for (const char *next = layout; *next;) {
        size_t i = 0;
        while (i < COUNT_OF(CODES) && !g_str_has_prefix(next, CODES[i][0])) {
            i++;
        }
        if (i < COUNT_OF(CODES)) {
            g_string_append(translated, CODES[i][1]);
            next += strlen(CODES[i][0]);
        } else {
            g_string_append_c(translated, *next++);
        }
    }
    return check_text(check, "write `strftime('%s')`", translated->str);
}
