/* one-mapped-instance: on Airflow 3, a pull from a mapped task that is taken for a list. */
#include "dags/lint/xcoms/pulled.h"
#include "dags/spans.h"

static void on_node(Check *check, const Step *step, Value value) {
    const Pulled *pulled = pulled_of(check, value);
    if (!pulled || pulled->several < SEVERAL_INSTANCES || pulled->producer->instances > 1 ||
        check->vocabulary->release->tasks_use_database || !step_is_iterated(step)) {
        return;
    }
    const char *id = pulled->producer->id;
    const char *listed = check_text(check, "[%.*s]", TEXT_ARG(span_text(pulled->id)));
    check_report(
        check, (Finding){
                   .range = span_range(check, pulled->call),
                   .message = check_text(check,
                                         "when `%s` is mapped to one instance, the pull gives that "
                                         "instance's value, not a list of one",
                                         id),
                   .fix = check_text(
                       check, "list the id, which always gives a list: `task_ids=['%s']`", id),
                   .edits = {span_edit(check, pulled->id, listed)},
               });
}

const Rule ONE_MAPPED_INSTANCE_RULE = {
    .name = "one-mapped-instance",
    .effect = EFFECT_SILENT,
    .explanation =
        "On Airflow 3, a pull from a mapped task gives a list only when there are several values. "
        "On the day that the task is mapped to one instance it gives the bare value, and a loop "
        "then goes over that value's characters or keys.",
    .wrong =
        "with DAG('orders'):\n"
        "    @task\n"
        "    def locate(shop):\n"
        "        return shop + '.csv'\n"
        "    load = BashOperator(task_id='load',\n"
        "                        bash_command=\"echo {{ ti.xcom_pull('locate') | join(' ') }}\")\n"
        "    locate.expand(shop=['north']) >> load\n",
    .repaired = "with DAG('orders'):\n"
                "    @task\n"
                "    def locate(shop):\n"
                "        return shop + '.csv'\n"
                "    load = BashOperator(task_id='load',\n"
                "                        bash_command=\"echo {{ ti.xcom_pull(['locate']) | join(' "
                "') }}\")\n"
                "    locate.expand(shop=['north']) >> load\n",
    .on_node = on_node,
};
