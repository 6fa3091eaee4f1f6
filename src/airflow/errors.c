/* Airflow's exception classes. */
#include "airflow/errors.h"

const ErrorType AirflowException = {"AirflowException", NULL};
const ErrorType AirflowNotFoundException = {"AirflowNotFoundException", &AirflowException};
const ErrorType AirflowRuntimeError = {"AirflowRuntimeError", NULL};
const ErrorType DetachedInstanceError = {"DetachedInstanceError", NULL};
const ErrorType InconsistentDataInterval = {"InconsistentDataInterval", &AirflowException};
const ErrorType NodeNotFound = {"NodeNotFound", &KeyError};
const ErrorType ParamValidationError = {"ParamValidationError", &ValueError};
const ErrorType TaskNotFound = {"TaskNotFound", &AirflowException};
const ErrorType XComNotFound = {"XComNotFound", &AirflowException};
const ErrorType SchemaError = {"SchemaError", NULL};
const ErrorType ValidationError = {"ValidationError", &ValueError};
