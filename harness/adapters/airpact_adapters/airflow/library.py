"""The names that a DAG's author imports, from wherever the installed Airflow keeps them."""

import airflow

VERSION: str = airflow.__version__
RELEASE = tuple(int(part) for part in VERSION.split(".")[:2])
IS_AIRFLOW_2 = RELEASE < (3, 0)

if IS_AIRFLOW_2:
    from airflow.datasets import Dataset as Asset
    from airflow.hooks.subprocess import SubprocessHook, SubprocessResult
    from airflow.models.baseoperator import BaseOperator
    from airflow.models.dag import DAG
    from airflow.models.param import Param
    from airflow.models.xcom_arg import XComArg
    from airflow.operators.bash import BashOperator
    from airflow.operators.empty import EmptyOperator
    from airflow.operators.python import PythonOperator
    from airflow.utils.template import literal
else:
    from airflow.providers.standard.hooks.subprocess import SubprocessHook, SubprocessResult
    from airflow.providers.standard.operators.bash import BashOperator
    from airflow.providers.standard.operators.empty import EmptyOperator
    from airflow.providers.standard.operators.python import PythonOperator
    from airflow.sdk import DAG, Asset, BaseOperator, Param, XComArg
    from airflow.sdk.definitions.template import literal

__all__ = [
    "DAG",
    "IS_AIRFLOW_2",
    "RELEASE",
    "VERSION",
    "Asset",
    "BaseOperator",
    "BashOperator",
    "EmptyOperator",
    "Param",
    "PythonOperator",
    "SubprocessHook",
    "SubprocessResult",
    "XComArg",
    "literal",
]
