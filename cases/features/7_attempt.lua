-- The catalogue, part 7: what the render contract asks of an attempt, beside its values.
local t = require "airpact"

local probe = t.feature "bare-image" {
  tier = "exotic", repositories = 0,
  spec = "A task renders the same in an image that lacks the Task SDK. Without Jinja2, one that has no template still runs.",
  fault = "a task renders otherwise, or not at all, in an image without the Task SDK",
  fix = "Render an operator's fields, and supply `var`, `conn` and `macros`, with the runtime's own code where the Task SDK is missing.",
  uses = "key:image.task_sdk|image.jinja2",
}
probe "a Variable is read without the Task SDK" {
  template = "{{ var.value.bucket }}", variables = { bucket = "lake" }, image = { task_sdk = false },
}

probe = t.feature "failure-log" {
  tier = "occasional", repositories = 2,
  spec = "By rule 2 of the render contract, a failed render is logged on one line, before any traceback, with the field and the error.",
  fault = "rule 2: a failed render is not logged first, on one line that names its field",
  fix = [[Render the fields one at a time. When one fails, log "template field 'FIELD' of OWNER failed to render: TYPE: MESSAGE"
    before any traceback, with the message's line ends escaped.]],
  uses = "text:template",
  shows = "rule:2",
}
probe "a failure is logged" { template = "{{ [] + 1 }}" }
probe "the second field's failure is logged" { fields = t.dict { { "first", "{{ 1 }}" }, { "second", "{{ [] + 1 }}" } } }
probe "a message of two lines is logged" { template = [[{{ macros.datetime.strptime('2026\nx', '%Y') }}]] }

probe = t.feature "failure-handling" {
  tier = "everyday", repositories = 10,
  spec = "By rule 3 of the render contract, a failed render is retried like any failure, and `on_failure_callback` runs once, on the last attempt.",
  fault = "rule 3: a failed render is not retried and called back as any other failure is",
  fix = "Let a rendering error fail the attempt. Retry while tries are left, and then run `on_failure_callback` once, for every kind of task.",
  uses = "text:template",
  shows = "rule:3",
}
probe "a failure with tries left is retried" { template = "{{ [] + 1 }}", task = { retries = 1 } }
probe "the last failure is called back" { template = "{{ [] + 1 }}", task = { retries = 1, try_number = 2 } }
