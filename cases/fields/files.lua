-- A string that ends with one of the task's extensions is the name of a template file.
local t = require "airpact"

local sql = t.with { task = { template_ext = { ".sql" } }, paths = { "operator", "python" } }
local bash = t.with { paths = "bash" }

local files = {
  ["load.sql"] = "select * from orders where day = '{{ ds }}'\n",
  ["sql/count.sql"] = "select count(*) from t_{{ ds_nodash }}",
}

sql "a file is read and rendered" { template = "load.sql", dag = { files = files } }

sql "a file in a folder" { template = "sql/count.sql", dag = { files = files } }

sql "a name that starts with a dot and a slash" { template = "./load.sql", dag = { files = files } }

sql "a name that starts with a slash" { template = "/sql/count.sql", dag = { files = files } }

sql "a name that climbs out of its folder" { template = "sql/../load.sql", dag = { files = files } }

sql "a missing file" { template = "missing.sql", dag = { files = files } }

sql "files and statements in one list" {
  template = { "load.sql", "select '{{ ds }}'", "sql/count.sql" },
  dag = { files = files },
}

sql "a file named deep in a dict" { template = { query = { text = "load.sql" } }, dag = { files = files } }

sql "a file's name is not a template" { template = "{{ 'load' }}.sql", dag = { files = files } }

sql "a name that a template yields is not loaded" { template = "{{ 'load.sql' }}", dag = { files = files } }

sql "another extension is only text" { template = "load.txt", dag = { files = { ["load.txt"] = "{{ ds }}" } } }

sql "an extension in capitals is only text" { template = "LOAD.SQL", dag = { files = files } }

sql "a statement that happens to end with the extension" { template = "select 1 -- from load.sql" }

sql "a trailing newline hides the extension" { template = "load.sql\n", dag = { files = files } }

sql "an empty file" { template = "empty.sql", dag = { files = { ["empty.sql"] = "" } } }

sql "a file whose text names another file" {
  template = "pointer.sql",
  dag = { files = { ["pointer.sql"] = "load.sql", ["load.sql"] = "select '{{ ds }}'" } },
}

sql "a file saved with CRLF" {
  template = "windows.sql",
  dag = { files = { ["windows.sql"] = "select 1,\r\n  '{{ ds }}'\r\n" } },
}

sql "a syntax error inside a file" {
  template = "broken.sql",
  dag = { files = { ["broken.sql"] = "select 1\nwhere {{ ds" } },
}

sql "an extension needs no dot" {
  template = "nosql",
  task = { template_ext = { "sql" } },
  dag = { files = { nosql = "{{ ds }}" } },
}

t.case "a task with no extensions loads nothing" {
  template = "load.sql",
  dag = { files = files },
}

bash "a script is read and rendered" {
  template = "rotate.sh",
  dag = { files = { ["rotate.sh"] = "#!/bin/bash\nset -e\necho {{ ds }} '{{ logical_date }}'\n" } },
}

bash "a script with the other extension" {
  template = "jobs/rotate.bash",
  dag = { files = { ["jobs/rotate.bash"] = "echo {{ ds }}" } },
}

bash "a command that ends in .sh is taken for a file" { template = "bash /opt/jobs/rotate.sh" }

bash "a trailing space after .sh keeps it a command" { template = "bash /opt/jobs/rotate.sh " }

bash "a trailing space keeps an existing script from being rendered" {
  template = "rotate.sh ",
  dag = { files = { ["rotate.sh"] = "echo {{ ds }}" } },
}

bash "an argument after .sh keeps it a command" { template = "/opt/jobs/rotate.sh {{ ds }}" }

bash "a templated command that ends in .sh" { template = "echo {{ ds }} > day.sh" }

bash "a value that ends in .sh is no file" {
  template = "bash {{ params.script }}",
  task = { params = { script = "rotate.sh" } },
}
