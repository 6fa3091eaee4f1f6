{% from 'parts/macros.sql' import partition with context %}
select * from {{ partition(params.table) }}
{% include 'parts/filter.sql' %}
{% include 'parts/absent.sql' %}  -- expect: missing-template-file
