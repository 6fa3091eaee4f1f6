-- conn, with connections stored as URIs and as JSON.
local t = require "airpact"

local SHOP = "postgresql://app:made-up%40pw%2F1@DB.invalid:5432/shop?sslmode=require&timeout=30"
local case = t.with { connections = { shop = SHOP, ["my-api"] = "http://api.invalid" } }

for _, row in ipairs {
  { "the parts of a connection", "{{ conn.shop.login }}@{{ conn.shop.host }}:{{ conn.shop.port }}/{{ conn.shop.schema }}" },
  { "a password is unquoted", "{{ conn.shop.password }}" },
  { "a port is a number", "{{ conn.shop.port + 1 }}" },
  { "postgresql becomes postgres", "{{ conn.shop.conn_type }}" },
  { "extra is JSON text", "{{ conn.shop.extra }}" },
  { "the values of a query stay text", "{{ conn.shop.extra_dejson }}" },
  { "an extra by name", "{{ conn.shop.extra_dejson.sslmode }} {{ conn.shop.extra_dejson.get('role', 'none') }}" },
  { "extra has no members until it is parsed", "{{ conn.shop.extra.sslmode }}" },
  { "get_uri is not the stored text", "{{ conn.shop.get_uri() }}" },
  { "a connection as JSON", "{{ conn.shop.as_json() }}" },
  { "a connection as a dict", "{{ conn['my-api'].to_dict() }} {{ conn['my-api'].to_dict(prune_empty=true) }}" },
  { "missing parts are None but the schema is empty", "{{ conn['my-api'] }}" },
  { "a connection has no user or database", "{{ conn.shop.user is defined }} {{ conn.shop.database is defined }}" },
  { "a connection by get", "{{ conn.get('my-' ~ 'api').host }}" },
  { "a connection id keeps its letter case", "{{ conn.SHOP.conn_id }}" },
  { "get misses an id in another letter case", "{{ conn.get('Shop') is none }}" },
  { "a missing connection fails in either mode", "{{ conn.other.host }}" },
  { "a missing connection fails under default", "{{ conn.other | default('x') }}" },
  { "get of a missing connection is None", "{{ conn.get('other') }}" },
  { "get falls back to a dict", "{{ conn.get('other', {'host': 'localhost'}).host }}" },
  { "the fallback of get is named default_conn", "{{ conn.get('other', default='x') }}" },
} do
  case(row[1]) { template = row[2] }
end

for _, row in ipairs {
  { "a URI with only a type", "aws://" },
  { "dashes in a type become underscores", "google-cloud-platform://?project=p1" },
  { "underscores in a type spoil the URI", "google_cloud_platform://host/db" },
  { "a host with a protocol", "http://https://user:made-up@api.invalid:8443/v1" },
  { "an IPv6 host", "redis://[2001:DB8::1]:6379/0" },
  { "a host that is a path keeps its case", "sqlite://%2Fdata%2FShop.db" },
  { "a path after three slashes is the schema", "sqlite:///data/shop.db" },
  { "a password without a user", "redis://:made-up@cache.invalid" },
  { "a bare at sign in a password", "mysql://app:made@up@db.invalid" },
  { "a plus is a space only in the query", "generic://a+b:c+d@host/e+f?g=h+i" },
  { "a repeated query key keeps its last value", "generic://host?a=1&b=&a=2&c" },
  { "nested extras travel under one key", "generic://host?__extra__=%7B%22a%22%3A+%7B%22b%22%3A+1%7D%7D" },
  { "accents in a URI", "generic://jos%C3%A9@host?city=M%C3%A1laga" },
  { "a bare hash in a password hides the connection", "mysql://app:made#up@db.invalid" },
  { "a port that is no number hides the connection", "mysql://db.invalid:port" },
  { "a JSON connection", t.json { conn_type = "postgres", host = "DB.invalid", login = "app", password = "made/up", port = 5432 } },
  { "a JSON connection with a description", t.json { conn_type = "http", description = "Billing" } },
  { "a JSON port may be text", t.json { conn_type = "ssh", port = "22" } },
  { "JSON extras keep their types", t.json { conn_type = "aws", extra = { retries = 3, verify = false } } },
  { "JSON extras may be text", t.json { conn_type = "aws", extra = '{"region":"eu"}' } },
  { "extras that are not JSON parse as empty", t.json { conn_type = "aws", extra = "region=eu" } },
  { "a JSON host with a protocol", t.json { conn_type = "http", host = "https://api.invalid/v1" } },
  { "a JSON connection without a type", t.json { host = "db.invalid" } },
  { "an unknown JSON key hides the connection", t.json { conn_type = "mysql", user = "app" } },
} do
  t.case(row[1]) {
    template = "{{ conn.c }} {{ conn.c.extra_dejson }} {{ conn.c.get_uri() }}",
    connections = { c = row[2] },
  }
end

t.case "two connections may differ in letter case alone" {
  template = "{{ conn.Shop.host }} {{ conn.shop.host }}",
  connections = { Shop = "http://upper.invalid", shop = "http://lower.invalid" },
}
