// One result in full: its template, and Airflow's answer beside the target's.

const LONGEST_PANE = 20000;

// A value as JSON, but for what JSON can't hold, which an observation gives as Python's repr.
function valueText(value) {
  if (Array.isArray(value)) {
    return `[${value.map(valueText).join(", ")}]`;
  }
  if (value === null || typeof value !== "object" || JSON.isRawJSON?.(value)) {
    return JSON.stringify(value) ?? "";
  }
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${valueText(member)}`);
  return typeof value.$repr === "string" ? value.$repr : `{${members.join(", ")}}`;
}

function fieldsText(fields) {
  const values = Object.values(fields ?? {});
  const lone = values.length === 1 ? values[0] : fields;
  return typeof lone === "string" ? lone : valueText(lone);
}

function outcomeText(outcome) {
  if (outcome.unsupported) {
    return String(outcome.unsupported);
  }
  return outcome.executed ? fieldsText(outcome.fields) : `${outcome.error?.type}: ${outcome.error?.message ?? ""}`;
}

function outcomeState(outcome) {
  if (outcome.unsupported) {
    return "refuses the task";
  }
  const values = Object.values(outcome.fields ?? {});
  const kind = values.length === 1 && typeof values[0] === "string" ? "this text" : "this value";
  return outcome.executed ? `executes with ${kind}` : "fails";
}

// Nodes for `text`, with the stretch in which it differs from `other` marked.
function markedAgainst(text, other) {
  const [own, theirs] = [[...text], [...other]];
  const [start, tail] = commonEnds(own, theirs);
  const end = own.length - tail;
  const part = (from, to) => own.slice(from, Math.min(to, from + LONGEST_PANE)).join("");
  const differs = text !== other && h("mark", exact(part(start, end)));
  return [exact(part(Math.max(0, start - LONGEST_PANE), start)), differs, exact(part(end, own.length))];
}

function outcomePane(label, outcome, other) {
  const text = outcomeText(outcome);
  const comparable = outcome.executed && other?.executed;
  return pane(label, outcomeState(outcome), markedAgainst(text, comparable ? outcomeText(other) : text));
}

function comparison(report, result) {
  const targetLabel = result.verdict === "match" ? `${report.target}, like Airflow,` : report.target;
  return h("div.sides",
    result.airflow && outcomePane("Airflow", result.airflow, result.target),
    result.predicted && outcomePane("Its deviations predict that it", result.predicted, result.target),
    result.target && outcomePane(targetLabel, result.target, result.predicted ?? result.airflow));
}

function shellWord(word) {
  return /^[\w./@:,+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// JavaScript reads 1.0 as 1 and rounds a long integer, which can hide the very difference that a result shows. So a result
// that is opened is read again from its own line, with its numbers as they are written.
function withExactNumbers(report, result) {
  const LINES_BEFORE_RESULTS = 2;
  report.lines ??= reportText().split("\n");
  const line = report.lines[LINES_BEFORE_RESULTS + report.results.indexOf(result)];
  return JSON.parse(line.replace(/,$/, ""),
    (_, value, {source} = {}) => (typeof value === "number" && source && source !== String(value) ? JSON.rawJSON(source) : value));
}

function resultBody(report, listed) {
  const result = withExactNumbers(report, listed);
  const {id, path, fields, ...given} = result.scenario;
  const lines = (text) => text && h("pre", visible(text, /((?!\n)\p{C})/u));
  const log = result.target?.log;
  return h("div.body",
    pane("Template", `on the ${result.path} path`, exact(fieldsText(fields).slice(0, LONGEST_PANE))),
    comparison(report, result),
    facts([
      ["Cause", result.cause && sentence(result.cause)],
      ["Parity", result.parity !== result.verdict && result.parity],
      ["Lost by the agent", result.lost && sentence(result.lost)],
      ["Detail", lines(result.detail)],
      ["Known gap", result.reason && sentence(result.reason)],
      ["Quarantined", result.quarantine && sentence(result.quarantine)],
      ["Tracked at", result.link],
      ["Given", Object.keys(given).length > 0 && lines(JSON.stringify(given))],
      ["Log", Array.isArray(log) && lines(log.join("\n"))],
      ["Case", h("a", {href: linkTo({id: result.id})}, visible(`${result.file}:${result.line}`))],
      ["Rerun", lines(`${report.command} --id ${shellWord(result.id)}${report.id_suffices ? "" : ` ${shellWord(result.file)}`}`)],
    ]));
}
