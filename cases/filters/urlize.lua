-- Which words urlize takes for addresses, and the links that it makes.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "urlize links an address with a scheme" {
  template = "{{ 'see https://example.org/a?b=1&c#d now'|urlize }}",
}
case "urlize gives www a scheme" { template = "{{ 'www.example.de'|urlize }}" }
case "urlize links a bare name only under a few domains" {
  template = "{{ 'example.com example.io a.com ab.info:80/x'|urlize }}",
}
case "urlize adds a scheme before one in capitals" {
  template = "{{ 'HTTP://EXAMPLE.ORG'|urlize }}",
}
case "urlize links a host without a dot after a scheme" {
  template = "{{ 'http://localhost:8080 http://x http://node1'|urlize }}",
}
case "urlize limits a port to five digits" {
  template = "{{ 'http://example.org:12345 http://example.org:123456'|urlize }}",
}
case "urlize links IPv4 only after a scheme" {
  template = "{{ 'http://192.0.2.1/ 192.0.2.1 http://192.0.2'|urlize }}",
}
case "urlize links IPv6" {
  template = "{{ 'http://[2001:db8::1]:80/ http://[::] http://[1:2]'|urlize }}",
}
case "urlize links international names" {
  template = "{{ 'www.bücher.de http://example.xn--p1ai www.example.рф'|urlize }}",
}
case "urlize leaves punctuation outside" {
  template = "{{ '(see <example.org>, example.com.) example.net!'|urlize }}",
}
case "urlize keeps brackets that the address opened" {
  template = "{{ '(http://example.org/a_(b)).'|urlize }}",
}
case "urlize links email addresses" {
  template = "{{ 'a.b+c@example.org, mailto:d@example.org'|urlize }}",
}
case "urlize passes over what only resembles email" {
  template = "{{ '@a@example.org a:b@example.org a@example www.a@example.org'|urlize }}",
}
case "urlize escapes the rest" { template = [[{{ '<b>"a" & b</b>'|urlize }}]] }
case "urlize trusts Markup" { template = "{{ '<b> <example.org>'|safe|urlize }}" }
case "urlize shortens a label" {
  template = "{{ 'http://example.org/long example.org'|urlize(11) }}",
}
case "urlize sorts rel and adds nofollow" {
  template = "{{ 'example.org'|urlize(nofollow=true, rel='ugc me ugc') }}",
}
case "urlize escapes a target" {
  template = [[{{ 'example.org a@example.org'|urlize(target='"x"') }}]],
}
case "urlize takes further schemes" {
  template = "{{ 'tel:+1 tel: s3://b/k ftp://h'|urlize(extra_schemes=['tel:', 's3://']) }}",
}
case "urlize refuses a scheme without a colon" {
  template = "{{ 'a'|urlize(extra_schemes=['ftp']) }}",
}
case "urlize finds a generator of schemes used up" {
  template = "{{ 'tel:1'|urlize(extra_schemes=['tel:']|select) }}",
}
case "urlize is Markup under autoescape" {
  template = "{% autoescape true %}{{ (ds ~ ' example.org')|urlize }}{% endautoescape %}",
}
case "urlize of None and of an undefined name" {
  template = "{{ none|urlize }}{{ missing|urlize }}",
}
