"""Constants for several DAGs."""

BUCKET = "s3://shop-lake"
EXPORT_PREFIX = BUCKET + "/orders/{{ ds_nodahs }}"  # expect: unknown-name
