// The top of the page: the answers at a glance, the causes, and parity by family and path.

const CAUSES_A_PAGE = 25;

// For each harm: its tone, its sign and its name.
const HARMS = {
  code: ["breach", "!", "runs data"], raw: ["breach", "{", "raw text"],
  silent: ["silent", "✕", "silent"], loud: ["loud", "▲", "loud"], unjudged: ["unknown", "?", "unjudged"],
};

function shippingCard(report) {
  const tone = {"Safe to ship": "good", "Not safe to ship": "bad"}[report.advice.split(":")[0]] ?? "unknown";
  return answerCard("Is it safe to ship?", tone, report.advice);
}

function strictCard({strict, unmeasured = "run the whole corpus, or `airpact strict`"}) {
  const question = "Can it turn on StrictUndefined?";
  if (!strict) {
    return answerCard(question, "unknown", `Not measured: ${unmeasured}.`);
  }
  const tone = {true: "good", false: "bad"}[strict.ready] ?? "unknown";
  return answerCard(question, tone, strict.headline);
}

function runCard({passed, summary, stale}) {
  const counts = `${number(summary.unexpected)} unexpected, ${counted(summary.known, "known gap")}`;
  const staleness = stale.length > 0 ? `, ${number(stale.length)} stale (${stale.slice(0, 3).join(", ")})` : "";
  return answerCard("Is everything as expected?", passed ? "good" : "bad",
    `${passed ? "Run passed" : "Run failed"}: ${counts}${staleness}.`);
}

function heading(report) {
  const {name, version, engine} = report.greeting ?? {};
  const deviations = report.deviations?.length > 0 ? report.deviations.join(", ") : "none";
  const details = [`${name} ${version}`, `engine: ${engine}`, counted(report.results.length, "result"),
    `deviations: ${deviations}`];
  return h("div.heading",
    h("h1", visible(report.target), h("span.against", ` against Airflow ${report.versions?.airflow ?? report.airflow}`)),
    h("p.lead", visible(details.join("  ·  "))),
    h("div.cards", shippingCard(report), strictCard(report), runCard(report)));
}

function leftOutSection({notes}) {
  return notes.length > 0 && section("left-out", "Left out", "What the target refuses, and what its declarations excuse.",
    h("ul.notes", notes.map((note) => h("li", sentence(note)))));
}

function parityCell(family, path, all) {
  const results = all?.filter((result) => result.verdict !== "refused");
  if (!results?.length) {
    return h("td.none", all ? "refused" : "no case");
  }
  const byVerdict = groupBy(results, (result) => result.verdict);
  const present = VERDICTS.filter((verdict) => byVerdict.has(verdict)).reverse();
  const words = present.map((verdict) => `${byVerdict.get(verdict).length} ${verdict}`).join(", ");
  const passing = results.filter((result) => passes(result.verdict)).length;
  return h("td", h("a.cell", {href: linkTo({family, path}), title: words, "aria-label": `${family}, ${path}: ${words}`},
    h("span.bar", present.map((verdict) => h(`span.fill.${verdict}`, {style: `flex-grow: ${byVerdict.get(verdict).length}`}))),
    h(passing === results.length ? "span.share" : "span.share.short", `${Math.floor((100 * passing) / results.length)}%`)));
}

function paritySection(report) {
  const families = [...groupBy(report.results, (result) => result.family)].sort(([a], [b]) => a.localeCompare(b));
  const rows = families.map(([family, results]) => {
    const byPath = groupBy(results, (result) => result.path);
    return h("tr", h("th", {scope: "row"}, visible(family)), PATHS.map((path) => parityCell(family, path, byPath.get(path))));
  });
  const legend = VERDICTS.filter((verdict) => report.summary[verdict] > 0).reverse().map((verdict) =>
    h("a.key", {href: linkTo({verdict})}, h(`span.fill.${verdict}`), `${verdict} `, h("b", number(report.summary[verdict]))));
  return section("parity", "Parity", "The share of results that are Airflow's, or deviate as declared. Choose a bar to see them.",
    h("div.panel", h("p.legend", legend), table("parity", ["Family", ...PATHS], rows)));
}

function causeRow(report, cause, example) {
  const known = cause.results - cause.unexpected;
  const extent = [counted(cause.results, "result"), known > 0 && `${number(known)} known`,
    cause.tier && `${cause.tier} use`, cause.lies_in === "agent" && "in the agent"].filter(Boolean);
  const summary = [badge(...HARMS[cause.harm]),
    h("span.title", sentence(cause.cause), h("span.fix", sentence(cause.fix))),
    h("span.aside.extent", extent.map((part) => h("span", part)))];
  return disclosure(summary, () => {
    const body = resultBody(report, example);
    if (cause.parts) {
      const parts = cause.parts.map((part) => `${part.feature} (${number(part.results)})`);
      body.append(h("p", `One piece of work mends these features: ${parts.join(", ")}.`));
    }
    body.append(h("a", {href: linkTo({cause: cause.cause})}, "Every result with this cause"));
    return body;
  });
}

function causesSection(report) {
  const byId = new Map(report.results.map((result) => [result.id, result]));
  const rows = paged(report.causes, CAUSES_A_PAGE, (cause) => causeRow(report, cause, byId.get(cause.example)));
  const lead = report.causes.length > 0 ? "What to fix: the most harmful first, and then the most used. Each opens on its plainest example."
    : "Nothing differs from Airflow beyond the declared deviations.";
  return section("causes", "Causes", lead, rows);
}
