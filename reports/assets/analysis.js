// Readiness for StrictUndefined, and the context matrix.

const FINDINGS_A_PAGE = 6;

const STRICT_LISTS = [
  ["right_today", "Right today, would break", "They give Airflow's text today, although a name in them is undefined."],
  ["wrong_today", "Wrong today, would become loud", "They run with a wrong value today, and would fail instead."],
  ["fails_today", "Failing today", "Airflow renders these, and this runtime is strict already."],
  ["gains", "Gains", "Silent today; they would fail as they do on Airflow."],
  ["uncaught", "What strict mode won't catch", "They differ from Airflow under either policy."],
];

// Status: the tone, the sign and the words.
const CELL_STATUSES = {
  same: ["match", "✓", "same"],
  value: ["silent", "≠", "other value"],
  type: ["breach", "≠", "other type"],
  missing: ["loud", "–", "missing"],
  unprintable: ["loud", "▲", "won't print"],
  extra: ["deviates", "+", "extra"],
  refused: ["refused", "–", "refused"],
  unjudged: ["unrecorded", "?", "not judged"],
};

function findingRow({cause, results, example}) {
  const side = (label, text) => text !== undefined && pane(label, "", visible(text));
  return disclosure([h("span.title", sentence(cause)), h("span.aside", counted(results, "result"))], () =>
    h("div.body", pane("Template", `${example.file}:${example.line}`, visible(example.template)),
      h("div.sides", side("Airflow", example.airflow), side("Today", example.today), side("Under strict", example.strict))));
}

function strictSection({strict}) {
  const lists = STRICT_LISTS.filter(([key]) => strict[key]?.length > 0).map(([key, title, lead]) =>
    [h("h3", title), h("p.lead", lead), paged(strict[key], FINDINGS_A_PAGE, findingRow)]);
  const order = strict.order?.length > 0 &&
    [h("h3", "Recommended order"), h("ol", strict.order.map((step) => h("li", sentence(step.text))))];
  return section("strict", "Strict mode", [sentence(strict.headline), strict.note && [" ", sentence(strict.note)]], [order, lists]);
}

const isSame = (row) => row.cells.every((cell) => cell.status === "same");

function matrixRow(row) {
  const cells = row.cells.map(({status, target}) =>
    h("td", badge(...CELL_STATUSES[status]), status !== "same" && target && h("code.value", visible(target))));
  return h("tr", h("th", {scope: "row"}, h("code", row.name), row.airflow && h("code.value", visible(row.airflow))), cells);
}

function matrixGroup(paths, [group, rows]) {
  const differing = rows.filter((row) => !isSame(row));
  const state = differing.length > 0 ? badge("loud", "≠", `${differing.length} differ`) : badge("match", "✓", "same");
  return disclosure([state, h("span.title", sentence(group)), h("span.aside", counted(rows.length, "name"))], () =>
    h("div.body", table("matrix", ["Name, and Airflow's value", ...paths], [...differing, ...rows.filter(isSame)].map(matrixRow))));
}

function contextSection({context}) {
  const groups = [...groupBy(context.rows, (row) => (row.section === "keys" ? `Keys, ${row.group} run` : `Members of \`${row.group}\``))];
  return section("context", "Context", "Every key and member that Airflow has, probed with templates on each path.",
    h("div.rows", groups.map((group) => matrixGroup(context.paths, group))));
}
