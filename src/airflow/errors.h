/* The exception classes of Airflow, and of the libraries behind it, that a template can raise. */
#ifndef AIRPACT_AIRFLOW_ERRORS_H
#define AIRPACT_AIRFLOW_ERRORS_H

#include "base/vm.h"

extern const ErrorType AirflowException, AirflowNotFoundException, AirflowRuntimeError,
    NodeNotFound, ParamValidationError, TaskNotFound, XComNotFound;

extern const ErrorType InconsistentDataInterval;

extern const ErrorType DetachedInstanceError; /* SQLAlchemy's */
extern const ErrorType SchemaError;           /* jsonschema's */
extern const ErrorType ValidationError;       /* pydantic's */

#endif
