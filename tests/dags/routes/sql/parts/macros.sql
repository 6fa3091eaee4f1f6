{% macro partition(name) %}{{ name }}_{{ ds_nodash }}{% endmacro %}
