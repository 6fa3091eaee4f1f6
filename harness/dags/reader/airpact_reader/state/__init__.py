"""What the interpreter works on: values, scopes, and the DAGs and tasks that a file builds."""
