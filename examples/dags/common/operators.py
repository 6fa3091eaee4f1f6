"""An operator of the team's own."""

from airflow.sdk import BaseOperator


class UploadOperator(BaseOperator):
    template_fields = ("source",)

    def __init__(self, *, source, destination, **kwargs):
        super().__init__(**kwargs)
        self.source = source
        self.destination = destination

    def execute(self, context):
        self.log.info("Uploading %s to %s", self.source, self.destination)
