/* pull-in-mapped-group: a pull within a mapped group that names no map index. */
#include "dags/lint/xcoms/pulled.h"
#include "dags/spans.h"

/* Whether the value is printed, or has a member read, as one instance's would be. */
static bool is_taken_for_one(const Step *step) {
    if (step_is_iterated(step)) {
        return false;
    }
    const Node *outer = step->outer ? step->outer->node : NULL;
    return (outer && outer->subject == step->node &&
            (outer->kind == NODE_ATTRIBUTE || outer->kind == NODE_ITEM)) ||
           step_is_printed(step, "default d float int lower replace string trim upper");
}

static void on_node(Check *check, const Step *step, Value value) {
    const Pulled *pulled = pulled_of(check, value);
    if (!pulled || pulled->several != SEVERAL_SIBLINGS || !is_taken_for_one(step)) {
        return;
    }
    Finding finding = {
        .range = span_range(check, pulled->call),
        .message = check_text(check,
                              "without `map_indexes`, the pull gives the values of every "
                              "instance of `%s`, not that of this one",
                              pulled->producer->id),
        .fix = "add `map_indexes=ti.map_index`",
    };
    Span id = pulled->id;
    if (id.length && id.offset + id.length + 1 == pulled->call.offset + pulled->call.length) {
        const char *code =
            check_text(check, "%.*s, map_indexes=ti.map_index", TEXT_ARG(span_text(id)));
        finding.edits[0] = span_edit(check, id, code);
    }
    check_report(check, finding);
}

const Rule PULL_IN_MAPPED_GROUP_RULE = {
    .name = "pull-in-mapped-group",
    .effect = EFFECT_SILENT,
    .explanation =
        "In a mapped task group, an XComArg gives the value of the same instance, but `xcom_pull`"
        " does not. Without `map_indexes` it gives the values of all the instances that have run "
        "so far.",
    .wrong = "with DAG('orders'):\n"
             "    @task\n"
             "    def locate(shop):\n"
             "        return shop + '.csv'\n"
             "    @task_group\n"
             "    def each(shop):\n"
             "        locate(shop) >> BashOperator(\n"
             "            task_id='load',\n"
             "            bash_command=\"echo {{ ti.xcom_pull('each.locate') }}\")\n"
             "    each.expand(shop=['north', 'south'])\n",
    .repaired = "with DAG('orders'):\n"
                "    @task\n"
                "    def locate(shop):\n"
                "        return shop + '.csv'\n"
                "    @task_group\n"
                "    def each(shop):\n"
                "        locate(shop) >> BashOperator(\n"
                "            task_id='load',\n"
                "            bash_command=\"echo {{ ti.xcom_pull('each.locate', "
                "map_indexes=ti.map_index) }}\")\n"
                "    each.expand(shop=['north', 'south'])\n",
    .on_node = on_node,
};
