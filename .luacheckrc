std = "lua54"
max_line_length = 100

-- A template is easier to read on one line than in pieces.
files["cases"] = { max_line_length = false }
files["tests/e2e/fixtures/cases"] = { max_line_length = false }
files["examples"] = { max_line_length = false }
