-- Rule 5: in a bare word, quotes, $( ) or a heredoc, every value reaches bash intact and runs
-- nothing. The harness really runs these commands; a value that breaks out leaves the file M.
local t = require "airpact"

local places = {
  { "a bare word", "printf '[%s]' {{ params.v }} end" },
  { "single quotes", "printf '[%s]' 'a {{ params.v }} z'" },
  { "double quotes", [[printf '[%s]' "a {{ params.v }} z"]] },
  { "ANSI-C quotes", [[printf '[%s]' $'a\t{{ params.v }} z']] },
  { "a command substitution", [[printf %s "$(printf '[%s]' {{ params.v }})"]] },
  { "quotes in a command substitution", [[printf %s "$(printf '[%s]' "a {{ params.v }} z")"]] },
  { "a heredoc", "cat <<END\na {{ params.v }} z\nEND" },
  { "a quoted heredoc", "cat <<'END'\na {{ params.v }} z\nEND" },
}

local values = {
  { "a value with spaces", "two  words" },
  { "an empty value", "" },
  { "a second command", "x; touch M" },
  { "a command substitution", "$(touch M) `touch M` $HOME" },
  { "a closing single quote", "it's'; touch M; '" },
  { "a closing double quote", [[say "hi"; touch M; "]] },
  { "a trailing backslash", [[C:\new\]] },
  { "a newline", "one\ntouch M" },
}

for _, place in ipairs(places) do
  for _, value in ipairs(values) do
    t.case(value[1] .. " stays text in " .. place[1]) {
      paths = { "bash" },
      execute = true,
      template = place[2],
      dag = { params = { v = value[2] } },
    }
  end
end
