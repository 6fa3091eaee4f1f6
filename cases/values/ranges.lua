-- Ranges.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "a range prints its bounds" {
  template = "{{ range(3) }} {{ range(1, 9, 2) }} {{ range(true) }}",
}
case "a range counts down" { template = "{{ range(5, 0, -2)|list }} {{ range(5, 0)|list }}" }
case "a range refuses a zero step" { template = "{{ range(0, 5, 0) }}" }
case "a range refuses a float" { template = "{{ range(10 / 2) }}" }
case "a range takes an index" { template = "{{ range(10, 20, 3)[1] }} {{ range(10, 20, 3)[-1] }}" }
case "a slice of a range is a range" {
  template = "{{ range(10)[2:8:3] }} {{ range(10)[::-1] }} {{ range(0, 10, 2)[7:] }}",
}
case "in a range follows the step" {
  template = "{{ 4 in range(0, 9, 2) }} {{ 5 in range(0, 9, 2) }} {{ 4.0 in range(9) }} {{ '4' in range(9) }}",
}
case "ranges are equal by their items" {
  template = "{{ range(0) == range(5, 2) }} {{ range(0, 3, 2) == range(0, 4, 2) }} {{ range(2) == [0, 1] }}",
}
case "a range has bounds and methods" {
  template = "{% set r = range(2, 9, 3) %}{{ r.start }} {{ r.stop }} {{ r.step }} {{ r.index(8) }} {{ r.count(3) }}",
}
case "a range's index fails for what is missing" { template = "{{ range(3).index(3) }}" }
case "an empty range is false" { template = "{{ 'some' if range(0) else 'none' }}" }
case "ranges cannot be added" { template = "{{ range(2) + range(2) }}" }
case "a range works at the edge of 64 bits" {
  template = "{{ range(9223372036854775805, 9223372036854775807)|reverse|list }}",
}
