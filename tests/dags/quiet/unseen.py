"""What the reader cannot see into must not be guessed at."""

from airflow import DAG
from airflow.models import Variable
from airflow.operators.bash import BashOperator
from airflow.providers.slack.transfers.sql_to_slack_webhook import SqlToSlackWebhookOperator
from airflow.sdk import task
from company import VendorOperator, add_tasks, macros, settings, wire


def after(name, source):
    return BashOperator(task_id=name, bash_command=f"{{{{ ti.xcom_pull('{source}') }}}}")


with DAG("hidden_tasks"):
    add_tasks() >> after("a", "made_elsewhere")

with DAG("hidden_edges"):
    wire(BashOperator(task_id="a", bash_command="true"), after("b", "a"))

with DAG("by_lookup") as dag:
    tasks = {name: BashOperator(task_id=name, bash_command="true") for name in ("a", "b")}
    tasks[Variable.get("first")] >> after("c", "a")
    dag.get_task("b") >> after("d", "b")

with DAG("from_config"):
    made = [BashOperator(task_id=f"load_{x}", bash_command="true") for x in settings.TABLES]
    made >> after("last", "load_orders")

with DAG("own_names", user_defined_macros=macros(), user_defined_filters=macros()):
    BashOperator(task_id="a", bash_command="{{ anything(ds) | whatever }} {{ range(2) | list }}")

with DAG("own_options", **settings.OPTIONS):
    BashOperator(task_id="a", bash_command="{{ params.anything }} {{ region }}")
    BashOperator(task_id="b", bash_command="elsewhere.sh")

with DAG("deployed", template_searchpath="/opt/airflow/include/scripts"):
    BashOperator(task_id="a", bash_command="elsewhere.sh")
    VendorOperator(task_id="b", query="{{ job.id }} {{ ds }}")

with DAG("rendered_later"):
    SqlToSlackWebhookOperator(task_id="a", slack_message="{{ results_df | tabulate }}")
    command = "load {{ table }}"
    for key, value in settings.PLACEHOLDERS.items():
        command = command.replace("{{ " + key + " }}", value)
    BashOperator(task_id="b", bash_command=command)

with DAG("one_branch"):

    @task
    def extract():
        return 1

    if settings.IS_PRODUCTION:
        extract() >> after("load", "extract")
    else:
        extract() >> after("show", "extract")
