select * from orders where country = '{{ params.country }}' and day = '{{ ds }}'
