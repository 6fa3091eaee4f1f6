-- A render error is an ordinary failure: it is retried, and the callback waits for the last try.
local t = require "airpact"

for try = 1, 3 do
  local task = { retries = 2, try_number = try }
  local of = " on try " .. try .. " of 3"

  t.case("an undefined attribute" .. of) { template = "echo {{ missing.name }}", task = task }

  t.case("a syntax error" .. of) { template = "echo {{ ds ", task = task }

  t.case("a sandbox refusal" .. of) { template = "echo {{ ds.__class__.__name__ }}", task = task }

  t.case("a missing variable" .. of) { template = "echo {{ var.value.bucket }}", task = task }

  t.case("a sound template" .. of) {
    template = "echo {{ ds }} {{ ti.try_number }} {{ ti.max_tries }}",
    task = task,
  }

  t.case("a template that fails only at first" .. of) {
    template = "echo {{ 10 // (ti.try_number - 1) }}",
    task = task,
  }
end

for try = 1, 2 do
  t.case("a missing template file on try " .. try .. " of 2") {
    template = "missing.sh",
    task = { retries = 1, try_number = try, template_ext = { ".sh" } },
  }
end

t.case "with no retries the first failure is the last" { template = "echo {{ 1 / 0 }}" }

t.case "a try past the last, after a clear, fails for good" {
  template = "echo {{ 1 / 0 }}",
  task = { retries = 1, try_number = 5 },
}

t.case "a mapped task retries like any other" {
  template = "echo {{ missing.name }}",
  task = { retries = 1, map_index = 1, map_length = 2 },
}

t.case "a run without a date retries although no try can succeed" {
  template = "echo {{ macros.ds_add(ds, 1) }}",
  run = t.asset_triggered(),
  task = { retries = 1 },
}

-- A callback tells failures apart by the class of `context["exception"]`.
local last_try = t.with { task = { retries = 1, try_number = 2 }, paths = { "operator", "python" } }

last_try "the callback is handed Python's own error" { template = "{{ 1 / 0 }}" }

last_try "the callback is handed Jinja2's own error" { template = "{{ missing.name }}" }
