-- The modules and classes that `macros` hands to a template.
local t = require "airpact"

local function each(cases)
  for _, case in ipairs(cases) do
    t.case(case[1]) { template = case[2], placeholders = case.placeholders }
  end
end

each {
  { "macros prints as an accessor", "{{ macros }}" },
  { "a macro can be looked up by subscript", "{{ macros['ds_add'](ds, 1) }}" },
  { "a macro can be kept under another name", "{% set shift = macros.ds_add %}{{ shift(ds, 3) }}" },
  { "an unknown macro is undefined", "{{ macros.yesterday }}" },
  { "an unknown macro can be tested for", "{{ macros.ds_add is defined }} {{ macros.ds_sub is defined }}" },
  { "a plugin that is not installed fails when called", "{{ macros.hive.max_partition('t') }}" },
  { "pendulum is not among the macros", "{{ macros.pendulum.now() }}" },
  { "the date class is not among the macros", "{{ macros.date(2026, 1, 1) }}" },
  { "macros is not a dict", "{{ macros is mapping }} {{ macros.keys is defined }}" },
}

each {
  { "macros.datetime is the class and not the module", "{{ macros.datetime }}" },
  { "macros.datetime has no datetime inside", "{{ macros.datetime.datetime.now() }}" },
  { "macros.datetime builds a naive date", "{{ macros.datetime(2026, 1, 20, 8, 30) }}" },
  { "macros.datetime.strptime reads ds", "{{ macros.datetime.strptime(ds, '%Y-%m-%d').strftime('%d %b') }}" },
  { "macros.datetime.fromisoformat reads ts", "{{ macros.datetime.fromisoformat(ts).tzinfo }}" },
  { "macros.datetime.now is the clock and not the run", "{{ macros.datetime.now() }}", placeholders = "clock" },
  { "a naive macros.datetime cannot be compared with the logical date", "{{ macros.datetime(2026, 1, 1) < logical_date }}" },
  { "macros.timedelta moves the logical date", "{{ logical_date - macros.timedelta(hours=5, minutes=30) }}" },
  { "macros.timedelta prints days apart", "{{ macros.timedelta(hours=-1) }}" },
  { "macros.timedelta counts seconds", "{{ macros.timedelta(days=1).total_seconds() }}" },
  { "macros.timedelta has no months", "{{ macros.timedelta(months=1) }}" },
  { "macros.timedelta cannot be added to ds", "{{ ds + macros.timedelta(days=1) }}" },
  { "macros.dateutil finds the end of last month",
    "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(months=-1, day=31)) | ds }}" },
  { "macros.dateutil parses ISO text", "{{ macros.dateutil.parser.isoparse('2026-01-20T10:00:00Z').hour }}" },
  { "macros.dateutil knows zones", "{{ dag_run.logical_date.astimezone(macros.dateutil.tz.gettz('Asia/Tokyo')) }}" },
  { "macros.time is the module and not the class", "{{ macros.time.strftime('%Y-%m-%d', macros.time.gmtime(0)) }}" },
  { "macros.time.time is the clock", "{{ macros.time.time() > 1700000000 }}" },
  { "macros.random is the function and not the module", "{{ macros.random.randint(1, 6) }}" },
  { "macros.random gives a fraction", "{{ macros.random() }}", placeholders = "random" },
  { "macros.random stays below one and varies", "{{ 0 <= macros.random() < 1 }} {{ macros.random() == macros.random() }}" },
  { "macros.random takes no bounds", "{{ macros.random(1, 6) }}" },
}

each {
  { "json.dumps keeps the order of keys where tojson sorts", "{% set d = {'b': 1, 'a': none} %}{{ macros.json.dumps(d) }} {{ d | tojson }}" },
  { "json.dumps leaves HTML alone where tojson escapes", [[{{ macros.json.dumps("<a href='x'>") }} {{ "<a>" | tojson }}]] },
  { "json.dumps escapes accents unless told not to", "{{ macros.json.dumps('é') }} {{ macros.json.dumps('é', ensure_ascii=false) }}" },
  { "json.dumps indents and sorts", "{{ macros.json.dumps({'b': [1, 2], 'a': {} }, indent=2, sort_keys=true) }}" },
  { "json.dumps with compact separators", "{{ macros.json.dumps({'a': [1, 2]}, separators=(',', ':')) }}" },
  { "json.dumps refuses a date", "{{ macros.json.dumps({'at': logical_date}) }}" },
  { "json.dumps writes an enum as its value", "{{ macros.json.dumps([dag_run.run_type]) }}" },
  { "json.loads gives Python values", [[{{ macros.json.loads('{"a": [1.0, true, null]}') }}]] },
  { "json.loads refuses a printed dict", "{{ macros.json.loads({'a': 1} | string) }}" },
  { "json.loads refuses what is not text", "{{ macros.json.loads({'a': 1}) }}" },
}

local DNS = "macros.uuid.NAMESPACE_DNS"
local SAMPLE = "macros.uuid.UUID('12345678-1234-5678-9234-567812345678')"
each {
  { "uuid4 differs each time", "export-{{ macros.uuid.uuid4() }}.csv", placeholders = "uuid" },
  { "uuid4 as hex digits", "{{ macros.uuid.uuid4().hex }}", placeholders = "uuid" },
  { "uuid4 is new at each call", "{{ macros.uuid.uuid4() == macros.uuid.uuid4() }} {{ macros.uuid.uuid4().version }}" },
  { "uuid1 has its own version", "{{ macros.uuid.uuid1().version }} {{ macros.uuid.uuid1().variant }}" },
  { "uuid5 makes a steady id for a run", "{{ macros.uuid.uuid5(macros.uuid.NAMESPACE_URL, run_id) }}" },
  { "uuid3 hashes its name as UTF-8", "{{ macros.uuid.uuid3(" .. DNS .. ", 'café.example') }}" },
  { "uuid5 refuses a name that is not text", "{{ macros.uuid.uuid5(" .. DNS .. ", 5) }}" },
  { "uuid5 refuses text as a namespace", "{{ macros.uuid.uuid5('orders', ds) }}" },
  { "the other uuid namespaces", "{{ macros.uuid.NAMESPACE_OID }} {{ macros.uuid.NAMESPACE_X500 }}" },
  { "a UUID shows its class inside a list", "{{ [" .. DNS .. "] }}" },
  { "a UUID is not text", "{{ " .. DNS .. "[:8] }}" },
  { "a UUID can be cut once it is text", "{{ (" .. DNS .. " | string)[:8] }}" },
  { "a UUID is not JSON", "{{ " .. DNS .. " | tojson }}" },
  { "a UUID has parts", "{% set u = " .. SAMPLE .. " %}{{ u.int }} {{ u.urn }} {{ u.fields }} {{ u.time }} {{ u.clock_seq }}" },
  { "UUID reads braces and capitals", "{{ macros.uuid.UUID('{6BA7B810-9DAD-11D1-80B4-00C04FD430C8}') == " .. DNS .. " }}" },
  { "UUID is built from a number", "{{ macros.uuid.UUID(int=255, version=4) }}" },
  { "UUID refuses too few digits", "{{ macros.uuid.UUID('1234') }}" },
  { "macros.uuid is the module and not a function", "{{ macros.uuid() }}" },
}

each {
  { "yaml.dump sorts keys and ends in a newline", "{{ macros.yaml.dump({'b': [1, {'c': none}], 'a': true}) }}" },
  { "yaml.dump quotes text that would read as something else", "{{ macros.yaml.dump([ds, 'no', '1.0', '010', '', 'a: b', 'plain']) }}" },
  { "yaml.dump in flow style and in order", "{{ macros.yaml.dump({'b': (1, 2.5), 'a': 1e20}, default_flow_style=true, sort_keys=false) }}" },
  { "yaml.dump escapes accents unless allowed", "{{ macros.yaml.dump(['é']) }}{{ macros.yaml.dump(['é'], allow_unicode=true) }}" },
  { "yaml.dump writes a plain datetime", "{{ macros.yaml.dump({'at': dag_run.logical_date}) }}" },
  { "yaml.dump refuses a pendulum date", "{{ macros.yaml.dump({'at': logical_date}) }}" },
  { "yaml.safe_load follows YAML 1.1", "{{ macros.yaml.safe_load('[no, 010, 12:30, 1e3, 1.5e+3, 1_000, 0x1F, ~, 2026-01-20]') }}" },
  { "yaml.safe_load follows aliases", [[{{ macros.yaml.safe_load('a: &x [1]\nb: *x') }}]] },
  { "yaml.safe_load of nothing is None", "{{ macros.yaml.safe_load('') }}" },
  { "yaml.safe_load refuses an open bracket", "{{ macros.yaml.safe_load('a: [1') }}" },
}
