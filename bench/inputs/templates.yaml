# Fifty templates in the proportions that public DAGs have: about 69% only look values up, 27% call,
# filter or compute, and 4% have statements. Three in five are one expression and nothing else. The
# median is about 70 bytes long, one in ten is over 400, and one in eight ends in a newline.

scenario:
  run:
    id: scheduled__2026-01-20T00:00:00+00:00
    logical_date: "2026-01-20T00:00:00+00:00"
    data_interval: ["2026-01-20T00:00:00+00:00", "2026-01-21T00:00:00+00:00"]
    conf: {source_prefix: landing/partners/acme, requested_by: finance}
  dag:
    id: orders
    params:
      project: shop-analytics
      dataset: sales
      table: Order_Lines
      environment: production
      full_refresh: false
      lookback_days: 7
      regions: [emea, apac, amer]
      columns: [order_id, customer_id, sku, quantity, unit_price, currency]
  task: {id: load, try_number: 1, upstream: [extract, create_cluster]}
  variables:
    raw_bucket: shop-raw-eu-west-1
    container_registry: registry.example.com/data
    alerts_channel: "#data-alerts"
    warehouse: '{"database": "analytics", "schema": "staging", "role": "loader", "size": "medium"}'
    ingest_settings: '{"image_tag": "2026.01.3", "service_account": "ingest", "limits": {"cpu": 2}}'
  connections:
    orders_db: postgres://reader:example@db.example.com:5432/orders
  xcoms:
    extract: {return_value: exports/orders/part-0000.parquet, row_count: 18234}
    create_cluster: {return_value: {id: j-2AXXXXXXGAPLF, state: WAITING}}

templates:
  lookups:
    - "{{ ds }}"
    - "{{ run_id }}"
    - "{{ ts_nodash }}"
    - "{{ params.table }}"
    - "{{ params.environment }}"
    - "{{ params.lookback_days }}"
    - "{{ params['dataset'] }}"
    - "{{ data_interval_end }}"
    - "{{ dag_run.conf.source_prefix }}"
    - "{{ dag_run.conf['requested_by'] }}"
    - "{{ var.value.raw_bucket }}"
    - "{{ var.value.container_registry }}"
    - "{{ var.json.warehouse.database }}"
    - "{{ var.json.warehouse.role }}"
    - "{{ var.json.ingest_settings.service_account }}"
    - "{{ var.json.ingest_settings.limits.cpu }}"
    - "{{ conn.orders_db.host }}"
    - "{{ task_instance.try_number }}"
    - "s3://{{ var.value.raw_bucket }}/orders/ingest_date={{ ds }}/part-0000.parquet"
    - "{{ var.value.container_registry }}/ingest:{{ var.json.ingest_settings.image_tag }}"
    - "{{ params.project }}.{{ params.dataset }}.{{ params.table }}${{ ds_nodash }}"
    - "/opt/airflow/scratch/{{ dag.dag_id }}/{{ run_id }}/{{ task.task_id }}/output.csv"
    - "delete from staging.order_lines where order_date = '{{ ds }}' and source = 'web'"
    - "python -m ingest.orders --date {{ ds }} --environment {{ params.environment }} --verbose"
    - "dbt run --target {{ params.environment }} --select tag:daily --vars '{run_date: {{ ds }}}'"
    - "reports/year={{ logical_date.year }}/month={{ logical_date.month }}/day={{ logical_date.day }}/"
    - "Résumé des ventes du {{ ds }} : le tableau {{ params.table }} est à jour ({{ params.environment }})"
    - "psql -h {{ conn.orders_db.host }} -p {{ conn.orders_db.port }} -U {{ conn.orders_db.login }} -f load.sql"
    - "Task {{ ti.task_id }} of {{ dag.dag_id }} failed on try {{ ti.try_number }}. See {{ var.value.alerts_channel }}."
    - |
      set -euo pipefail
      mkdir -p /data/exports/{{ ds_nodash }}
      aws s3 sync s3://{{ var.value.raw_bucket }}/{{ dag_run.conf.source_prefix }} /data/exports/{{ ds_nodash }}
    - |
      select count(*) > 0
      from {{ params.dataset }}.{{ params.table }}
      where loaded_at >= '{{ data_interval_start }}' and loaded_at < '{{ data_interval_end }}'
    - |
      copy into {{ var.json.warehouse.database }}.{{ var.json.warehouse.schema }}.order_lines
      from (
          select $1:order_id::number, $1:customer_id::number, $1:sku::varchar, $1:quantity::number,
                 $1:unit_price::number(12, 2), $1:currency::varchar, metadata$filename, '{{ run_id }}'
          from @raw_stage/orders/ingest_date={{ ds }}/
      )
      file_format = (type = parquet)
      pattern = '.*[.]parquet'
      on_error = abort_statement
      force = false;
    - |
      -- One row for each customer and day. Running it again for a day replaces that day.
      merge into `{{ params.project }}.{{ params.dataset }}.customer_days` as target
      using (
          select
              customer_id,
              date('{{ ds }}') as day,
              count(distinct order_id) as orders,
              sum(quantity) as units,
              sum(quantity * unit_price * rates.to_euro) as revenue
          from `{{ params.project }}.{{ params.dataset }}.{{ params.table }}` as lines
          join `{{ params.project }}.reference.exchange_rates` as rates
              on rates.currency = lines.currency and rates.day = date('{{ ds }}')
          where date(lines.ordered_at) = '{{ ds }}'
              and lines.status not in ('cancelled', 'test')
          group by customer_id
      ) as source
      on target.customer_id = source.customer_id and target.day = source.day
      when matched then
          update set orders = source.orders, units = source.units, revenue = source.revenue
      when not matched then
          insert (customer_id, day, orders, units, revenue)
          values (source.customer_id, source.day, source.orders, source.units, source.revenue);
    - >-
      spark-submit --master yarn --deploy-mode cluster --name {{ dag.dag_id }}-{{ ts_nodash }}
      --conf spark.sql.shuffle.partitions=400 --conf spark.dynamicAllocation.enabled=true
      --conf spark.sql.sources.partitionOverwriteMode=dynamic --executor-memory 8g --executor-cores 4
      s3://{{ var.value.raw_bucket }}/jobs/sessionize.py --input s3://{{ var.value.raw_bucket }}/clicks/{{ ds }}
      --output s3://{{ var.value.raw_bucket }}/sessions/{{ ds }} --timeout-minutes 30

  calls, filters and operators:
    - "{{ ti.xcom_pull(task_ids='extract') }}"
    - "{{ task_instance.xcom_pull(task_ids='extract', key='row_count') }}"
    - "{{ task_instance.xcom_pull(task_ids='create_cluster', key='return_value')['id'] }}"
    - "{{ macros.ds_add(ds, -7) }}"
    - "{{ macros.ds_format(ds, '%Y-%m-%d', '%Y/%m/%d') }}"
    - "{{ data_interval_end | ds }}"
    - "{{ data_interval_start.strftime('%Y-%m-%d %H:%M:%S') }}"
    - "{{ (logical_date - macros.timedelta(days=params.lookback_days)).isoformat() }}"
    - "{{ data_interval_end.in_timezone('Europe/Paris').format('YYYY-MM-DD HH') }}"
    - "{{ dag_run.conf.get('target_table') or params.table | lower | replace('_', '-') }}"
    - "{{ 'WRITE_TRUNCATE' if params.full_refresh or params.environment == 'test' else 'WRITE_APPEND' }}"
    - "{{ var.value.get('archive_bucket', 'shop-archive') ~ '/' ~ params.regions | join('+') }}"
    - "gsutil cp gs://{{ var.value.raw_bucket }}/{{ ti.xcom_pull(task_ids='extract') }} /tmp/{{ ds_nodash }}.parquet"
    - |
      select region, sku, sum(quantity) as units, sum(quantity * unit_price) as revenue
      from {{ params.dataset }}.{{ params.table | lower }}
      where order_date between '{{ macros.ds_add(ds, -params.lookback_days) }}' and '{{ ds }}'
        and region in ('{{ params.regions | join("', '") }}')
        and status not in ('cancelled', 'test')
      group by region, sku
      having sum(quantity) > 0
      order by revenue desc
      limit 1000

  statements:
    - "ingest orders {% if params.full_refresh %}--all{% else %}--since {{ ds }}{% endif %}"
    - |
      {% set target = params.dataset ~ '.order_lines_' ~ ds_nodash -%}
      create or replace table {{ target }} as
      {% for region in params.regions -%}
      select
      {%- for column in params.columns %}
          {{ column }},
      {%- endfor %}
          '{{ region }}' as region
      from raw_{{ region }}.order_lines
      {% if not params.full_refresh -%}
      where order_date = '{{ ds }}'
      {% endif -%}
      {% if not loop.last %}union all{% endif %}
      {% endfor %}
