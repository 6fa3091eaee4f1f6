insert into daily_totals
select shop, sum(amount)
from {{ params.tabel }}  -- expect: undeclared-param
where order_date = '{{ ds }}'  -- expect: ds-chooses-rows
group by shop
