-- pendulum's format tokens and named formats.
local t = require "airpact"

local case = t.with { paths = "operator", run = t.manual "2021-03-07T17:05:09.012345" }

case "year tokens" { template = "{{ logical_date.format('YYYY YY Y YYY') }}" }
case "an early year is not padded, and YY drops two digits" {
  template = "{{ logical_date.set(year=987).format('YYYY YY') }}",
}
case "quarter and month tokens" { template = "{{ logical_date.format('Q Qo M MM MMM MMMM Mo') }}" }
case "day tokens" { template = "{{ logical_date.format('D DD Do DDD DDDD DDDo') }}" }
case "weekday tokens on a Sunday" {
  template = "{{ logical_date.format('d do dd ddd dddd e eo E') }}",
}
case "of the week tokens only wo works" {
  template = "{{ logical_date.format('wo w ww W WW Wo gggg GGGG') }}",
}
case "ordinals in the teens end in th" {
  template = "{% for day in [1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 31] %}{{ logical_date.set(day=day).format('Do') }} {% endfor %}",
}
case "hour tokens" {
  template = "{{ logical_date.format('H HH h hh A') }} {{ logical_date.at(0).format('H h A') }}",
}
case "the tokens a and k are printed as they are" {
  template = "{{ logical_date.format('a k kk') }}",
}
case "minute and second tokens" { template = "{{ logical_date.format('m mm s ss') }}" }
case "fractions are cut to the token's length" {
  template = "{{ logical_date.format('S SS SSS SSSS SSSSS SSSSSS') }}",
}
case "seven decimals are no token" { template = "{{ logical_date.format('SSSSSSS') }}" }
case "timestamp tokens" { template = "{{ logical_date.format('X x') }}" }
case "zone tokens" { template = "{{ logical_date.in_tz('America/St_Johns').format('Z ZZ z zz') }}" }
case "zone tokens are empty when naive" {
  template = "{{ logical_date.naive().format('Z|ZZ|z|zz') }}",
}
case "the localised formats" { template = "{{ logical_date.format('LT|LTS|L|LL|LLL|LLLL') }}" }
case "brackets keep text" { template = "{{ logical_date.format('[year=]YYYY[/month=]MM[]') }}" }
case "bare words are read as tokens" {
  template = "{{ logical_date.format('year=YYYY/month=MM/day=DD') }}",
}
case "brackets reach to the last closing one" {
  template = "{{ logical_date.format('[a] YYYY] [MM') }}",
}
case "a backslash keeps one letter" { template = [[{{ logical_date.format('YYYY\\QQ') }}]] }
case "a literal Z must be escaped" {
  template = "{{ logical_date.format('YYYY-MM-DDTHH:mm:ssZ') }} {{ logical_date.format('HH:mm[Z]') }}",
}
case "strftime codes come out garbled" { template = "{{ logical_date.format('%Y-%m-%d') }}" }
case "small letters are not the date's tokens" {
  template = "{{ logical_date.format('yyyy-mm-dd') }}",
}
case "English may be named as the locale" {
  template = "{{ logical_date.format('MMMM', locale='en') }} {{ logical_date.format('dddd', 'en-US') }}",
}
case "format needs its format" { template = "{{ logical_date.format() }}" }
case "format refuses a number" { template = "{{ logical_date.format(2021) }}" }
case "str.format takes tokens or codes" {
  template = "{{ '{0:YYYY/MM} {0:%Y/%m} {0}'.format(logical_date) }}",
}
case "a Date formats its own tokens" {
  template = "{{ logical_date.date().format('LL') }} {{ logical_date.date().to_formatted_date_string() }} {{ logical_date.date().for_json() }}",
}
case "a Date has no hour to format" { template = "{{ logical_date.date().format('HH') }}" }
case "a Time formats its own tokens" {
  template = "{{ logical_date.time().format('LTS') }} {{ logical_date.time().for_json() }}",
}
case "a Time has no year to format" { template = "{{ logical_date.time().format('YYYY') }}" }
case "only the zone named UTC is written Z" {
  template = "{{ logical_date.to_iso8601_string() }} {{ logical_date.in_tz('Europe/London').to_iso8601_string() }} {{ logical_date.to_rfc3339_string() }}",
}

for _, name in ipairs {
  "date", "formatted_date", "time", "datetime", "day_datetime", "atom", "cookie", "rfc822", "rfc850",
  "rfc1036", "rfc1123", "rfc2822", "rss", "w3c",
} do
  case("the " .. name .. " string") {
    template = ("{{ logical_date.in_tz('Europe/Paris').to_%s_string() }}"):format(name),
  }
end
