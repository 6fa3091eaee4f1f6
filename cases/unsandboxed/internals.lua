-- Where Airflow lets a template see Python itself. These only read harmless facts. The bundled
-- runtime has no Python to show, so each is one of its known gaps.
local t = require "airpact"

-- Native rendering uses an environment without the sandbox.
local native = t.with { dag = { native = true }, paths = { "operator", "python" } }

native "native rendering reads a string's class" { template = "{{ ds.__class__.__name__ }}" }
native "native rendering walks to the base class" { template = "{{ ds.__class__.__mro__[-1].__name__ }}" }
native "native rendering reads a function's module" { template = "{{ macros.ds_add.__module__ }}" }
native "native rendering reads a function's globals" { template = "{{ 'timedelta' in macros.ds_add.__globals__ }}" }
native "native rendering reaches os through a Jinja global" { template = "{{ cycler.__init__.__globals__.os.sep }}" }
native "native rendering reads an object's dict" { template = "{{ 'task_id' in task.__dict__ }}" }
native "native rendering reads a class through the attr filter" { template = "{{ (ds | attr('__class__')).__name__ }}" }
native "native rendering reads a class through a format field" { template = "{{ '{0.__class__.__name__}'.format(ds) }}" }

-- The sandbox hides names that start with an underscore, but not the modules that a module imports.
t.case "macros.uuid exposes os" { template = "{{ macros.uuid.os.sep }}" }
t.case "macros.uuid exposes os.path" { template = "{{ macros.uuid.os.path.basename('/data/in.csv') }}" }
t.case "macros.uuid exposes the environment" { template = "{{ macros.uuid.os.environ.get('TZ') }}" }
t.case "macros.uuid exposes sys" { template = "{{ macros.uuid.sys.version_info.major }}" }
t.case "sys leads to every loaded module" { template = "{{ macros.uuid.sys.modules['math'].floor(2.5) }}" }
t.case "macros.json exposes codecs" { template = "{{ macros.json.codecs.encode('abc', 'rot13') }}" }
t.case "macros.json exposes re" { template = "{{ macros.json.decoder.re.sub('[0-9]', 'x', ds) }}" }
t.case "macros exposes what its own module imports" { template = "{{ macros.annotations.compiler_flag }}" }
