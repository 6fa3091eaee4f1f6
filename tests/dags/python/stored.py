"""The context, where an object keeps it for its other methods."""

from airflow.providers.standard.version_compat import AIRFLOW_V_3_0_PLUS
from airflow.sdk import DAG, BaseOperator, task


class Loader(BaseOperator):
    def __init__(self, **more):
        super().__init__(**more)
        self.context = None

    def execute(self, context):
        self.context = context
        self.context["batch"] = 1
        print(self.context["execution_date"])  # expect: not-in-version
        self.load()

    def load(self):
        print(self.context["run_id"], self.context["batch"], self.day())
        self.announce(self.context)

    def day(self):
        return self.context["next_ds"]  # expect: not-in-version

    def announce(self, keys):
        print(keys["tomorrow_ds"])  # expect: not-in-version


class Early(BaseOperator):
    def pre_execute(self, context):
        self.keys = context

    def execute(self, context):
        print(self.keys["ti"].execution_date)  # expect: not-in-version


class Replacing(BaseOperator):
    def execute(self, context):
        self.context = context
        self.context = {"execution_date": context["run_id"]}
        print(self.context["execution_date"], self.day())

    def day(self):
        return self.context["execution_date"]


class Portable(BaseOperator):
    def execute(self, context):
        self.context = context
        try:
            print(self.tomorrow())
        except KeyError:
            pass
        if AIRFLOW_V_3_0_PLUS:
            return self.context["logical_date"]
        return self.day()

    def tomorrow(self):
        return self.context["tomorrow_ds"]

    def day(self):
        return self.context["execution_date"]


class Report:
    def __init__(self, title, context):
        self.title = title
        self._keys = context

    def heading(self):
        return self.title + self._keys["prev_ds"]  # expect: not-in-version

    def table(self):
        return self._keys["table_name"]


class Letter:
    def __init__(self, context):
        self.context = context

    def text(self):
        return self.context["execution_date"]


class Notice:
    def __init__(self, context):
        self.context = context

    def use(self, context):
        self.context = context

    def text(self):
        return self.context["execution_date"]


with DAG("stored", schedule="@daily"):
    Loader(task_id="load")
    Early(task_id="early")
    Replacing(task_id="replace")
    Portable(task_id="port")

    @task
    def report(**context):
        print(Report("Sales", context).heading())

    @task
    def letter(**context):
        print(Letter({"execution_date": context["run_id"]}).text())

    @task
    def rewritten(**context):
        draft = Letter(context)
        draft.context = {"execution_date": context["run_id"]}
        print(draft.text())

    @task
    def notice(**context):
        draft = Notice(context)
        draft.use({"execution_date": context["run_id"]})
        print(draft.text())

    report() >> letter() >> rewritten() >> notice()
