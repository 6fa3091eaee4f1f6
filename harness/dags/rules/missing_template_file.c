/* missing-template-file: a file or include that is not on the search path. */
#include "dags/lint/errors.h"
#include "dags/rules/common/file_names.h"

/* Whether production may have a file that the engine did not find here. */
static bool may_exist(const Check *check, Text name) {
    if (check->dag->has_hidden_folders || text_is_opaque(name)) {
        return true;
    }
    /* Jinja's loader refuses a name that leaves its folder, wherever the file is. */
    if (text_has(name, "..")) {
        return false;
    }
    g_autofree char *path = dag_find_file(check->dag, name);
    return path != NULL;
}

static bool is_in(const Check *check, const char *folder, Text name) {
    g_autofree char *path = g_strdup_printf("%s/%.*s", folder, TEXT_ARG(name));
    return overlay_has_file(check->dag->overlay, path);
}

/* Says why Airflow misses a file that is where its author meant it to be found. */
static void explain_near_miss(Check *check, Text name, Finding *finding) {
    const Dag *dag = check->dag;
    g_autofree char *beside = g_path_get_dirname(dag->location.file);
    const char *cause = NULL;
    if (g_str_has_suffix(dag->search_path.items[0].data, ".zip")) {
        cause = "Airflow loads no template from a zip archive";
        finding->fix = "deploy the file outside the archive, in a folder of `template_searchpath`";
    } else if (is_in(check, beside, name) && !text_list_has(dag->search_path, text_of(beside))) {
        cause = "Airflow looks beside the DAG file, not beside the module that makes the DAG";
        finding->fix =
            "give the DAG `template_searchpath=os.path.dirname(__file__)` in that module";
    }
    for (size_t i = 0; i < dag->unreached.count; i++) {
        if (is_in(check, dag->unreached.items[i].data, name)) {
            cause = "a relative `template_searchpath` starts from the worker's working folder";
            finding->fix = "make `template_searchpath` absolute, starting from `__file__`";
        }
    }
    if (cause) {
        finding->message = check_text(check, "%s: %s", finding->message, cause);
        finding->edits[0] = (Edit){0};
    }
}

static void on_missing_file(Check *check, const MissingFile *file) {
    if (file->is_field && is_more_than_a_name(file->name)) {
        return;
    }
    if (may_exist(check, file->name)) {
        check_omit(
            check, file->range.start,
            check_text(check, "the template file %.*s is on no search path that is known here",
                       TEXT_ARG(file->name)),
            "build `template_searchpath` from `__file__`, or name the file on the command line");
        return;
    }
    Finding finding = {
        .range = file->range,
        .message = check_text(check, "the template file `%.*s` is not on the DAG's search path",
                              TEXT_ARG(file->name)),
        .fix = "add the file, or its folder to the DAG's `template_searchpath`",
    };
    if (text_equal(file->name, check->string->text)) {
        finding.fix = fix_for_file_name(check, &finding.edits[0]);
    }
    explain_near_miss(check, file->name, &finding);
    check_report(check, finding);
}

const Rule MISSING_TEMPLATE_FILE_RULE = {
    .name = "missing-template-file",
    .effect = EFFECT_FAILS,
    .explanation =
        "Airflow looks for a template file in the DAG's folder and in its `template_searchpath`, "
        "and nowhere else. A file that is not there fails the task, even if the worker has a "
        "program of that name. To run such a program, end the command with something other than "
        "its extension.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load', bash_command='/opt/rotate.sh')\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load', bash_command='/opt/rotate.sh{{ \"\" }}')\n",
    .on_missing_file = on_missing_file,
};
