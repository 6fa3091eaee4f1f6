"""`macros` in an image without the Task SDK."""

import json
import time
import uuid
from datetime import datetime, timedelta
from random import random

__all__ = ["datetime", "ds_add", "ds_format", "json", "random", "time", "timedelta", "uuid"]


def ds_add(ds: object, days: float) -> str:
    day = datetime.strptime(str(ds), "%Y-%m-%d")
    return (day + timedelta(days)).date().isoformat()


def ds_format(ds: object, input_format: str, output_format: str) -> str:
    return format(datetime.strptime(str(ds), input_format), output_format)
