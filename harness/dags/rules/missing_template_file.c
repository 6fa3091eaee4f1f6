/* missing-template-file: a file or include that is not on the search path. */
#include "dags/lint/errors.h"
#include "dags/rules/common/file_names.h"

/* Whether production may have a file that the engine did not find here. */
static bool may_exist(const Check *check, Text name) {
    if (check->dag->has_hidden_folders || text_is_opaque(name)) {
        return true;
    }
    /* Jinja's loader refuses a name that leaves its folder, wherever the file is. */
    if (text_find(name, TEXT(".."), 0) != TEXT_NOT_FOUND) {
        return false;
    }
    g_autofree char *path = dag_find_file(check->dag, name);
    return path != NULL;
}

static void on_missing_file(Check *check, const MissingFile *file) {
    if (file->is_field && is_more_than_a_name(file->name)) {
        return;
    }
    if (may_exist(check, file->name)) {
        check_omit(check, file->range.start,
                   check_text(check,
                              "the template file %.*s is on no search path that is known here",
                              TEXT_ARG(file->name)));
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
    check_report(check, finding);
}

const Rule MISSING_TEMPLATE_FILE_RULE = {
    .name = "missing-template-file",
    .effect = EFFECT_FAILS,
    .explanation =
        "Airflow looks for a template file in the DAG's folder and in its `template_searchpath`, "
        "and nowhere else. A file that is not there fails the task, even if the worker has a "
        "program of that name.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load', bash_command='/opt/rotate.sh')\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load', bash_command='/opt/rotate.sh{{ \"\" }}')\n",
    .on_missing_file = on_missing_file,
};
