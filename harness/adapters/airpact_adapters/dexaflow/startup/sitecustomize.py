"""Python imports this as it starts, because its folder is first on the runtime's PYTHONPATH."""

from airpact_adapters.dexaflow import image

image.prepare()
