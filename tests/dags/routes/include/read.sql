select '{{ execution_date }}'  -- expect: not-in-version
