-- An image without the Task SDK keeps ds_add, ds_format, the standard modules and logical_date.
local t = require "airpact"

local case = t.with { image = { task_sdk = false }, paths = { "bash", "python" } }

case "ds without the SDK" { template = "echo {{ ds }} {{ ds_nodash }}" }

case "ds_add without the SDK" { template = "echo {{ macros.ds_add(ds, -20) }}" }

case "ds_add of nothing without the SDK" { template = "echo {{ macros.ds_add(ds, 0) }}" }

case "ds_add of a bad date without the SDK" { template = "echo {{ macros.ds_add('20.01.2026', 1) }}" }

case "ds_format without the SDK" { template = "echo {{ macros.ds_format(ds, '%Y-%m-%d', '%d/%m/%y') }}" }

case "datetime without the SDK" { template = "echo {{ macros.datetime(2026, 1, 31).isoformat() }}" }

case "timedelta without the SDK" { template = "echo {{ macros.timedelta(hours=36).days }}" }

case "json without the SDK" { template = "echo {{ macros.json.dumps([1, none]) }}" }

case "uuid without the SDK" {
  template = "echo {{ macros.uuid.uuid5(macros.uuid.NAMESPACE_DNS, 'example.org') }}",
}

case "time without the SDK" { template = "echo {{ macros.time.time() > 0 }}" }

case "random without the SDK" { template = "echo {{ macros.random() < 1 }}" }

case "logical_date without the SDK" { template = "echo {{ logical_date.strftime('%Y%m%dT%H') }}" }

case "the sandbox without the SDK" { template = "echo {{ ds.__class__.__name__ }}" }

local bare = t.with { image = { jinja2 = false, task_sdk = false }, paths = { "bash", "python" } }

bare "a template with neither library" { template = "echo {{ macros.ds_add(ds, 1) }}" }

bare "a plain command with neither library" { template = "echo plain" }
