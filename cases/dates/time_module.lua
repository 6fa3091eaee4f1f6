-- macros.time, on a worker whose zone is UTC.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "macros.time is the module" { template = "{{ macros.time }}" }
case "the module cannot be called as the class" { template = "{{ macros.time(9, 30) }}" }
case "the clocks give floats and ints" {
  template = "{{ macros.time.time() is float }} {{ macros.time.time_ns() is integer }} {{ macros.time.time() > 1.5e9 }} {{ macros.time.monotonic() <= macros.time.monotonic() }}",
}
case "sleep gives None" { template = "{{ macros.time.sleep(0) }}" }
case "sleep refuses a negative length" { template = "{{ macros.time.sleep(-1) }}" }
case "sleep refuses text" { template = "{{ macros.time.sleep('1') }}" }
case "the zone's constants" {
  template = "{{ macros.time.timezone }} {{ macros.time.altzone }} {{ macros.time.daylight }} {{ macros.time.tzname }}",
}
case "gmtime gives a struct_time" { template = "{{ macros.time.gmtime(86399.9) }}" }
case "a struct_time is a tuple with names" {
  template = "{% set s = macros.time.localtime(logical_date.int_timestamp) %}{{ s.tm_yday }} {{ s[:3] }} {{ s|length }} {{ s.tm_zone }} {{ s.tm_gmtoff }}",
}
case "mktime undoes timetuple" {
  template = "{{ macros.time.mktime(logical_date.timetuple()) }} {{ macros.time.mktime((2026, 1, 20, 0, 0, 0, 0, 0, -1))|int }}",
}
case "mktime refuses a datetime" { template = "{{ macros.time.mktime(logical_date) }}" }
case "time.strftime formats a struct_time" {
  template = "{{ macros.time.strftime('%F %T %z %Z', macros.time.gmtime(0)) }}",
}
case "time.strftime has no microseconds" {
  template = "{{ macros.time.strftime('%S.%f', logical_date.timetuple()) }}",
}
case "time.strftime trusts the tuple's weekday" {
  template = "{{ macros.time.strftime('%a %j', (2026, 1, 20, 0, 0, 0, 6, 100, 0)) }}",
}
case "time.strftime defaults to now" {
  template = "{{ macros.time.strftime('%Y')|length }} {{ macros.time.strftime('%Z') }}",
}
case "time.strptime gives a struct_time" { template = "{{ macros.time.strptime(ds, '%Y-%m-%d') }}" }
case "time.strptime allows a leap second" {
  template = "{{ macros.time.strptime('Sat Dec 31 23:59:60 2016').tm_sec }}",
}
case "ctime and asctime" {
  template = "{{ macros.time.ctime(0) }}|{{ macros.time.asctime(logical_date.timetuple()) }}",
}
