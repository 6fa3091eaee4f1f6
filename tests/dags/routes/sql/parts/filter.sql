where shop = '{{ params.shopp }}'  -- expect: undeclared-param
