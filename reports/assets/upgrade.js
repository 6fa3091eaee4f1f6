// The page of `airpact upgrade`: the causes, each with its changes, and what was not checked.

const CHANGES_A_PAGE = 20;
const KINDS = {silent: ["silent", "✕", "silent"], fails: ["loud", "▲", "will fail"]};

const placeText = ({file, line}) => `${file}:${line}`;
const ownerText = ({dag, task, field}) => [dag, task, field].filter(Boolean).join(" › ");

function countCard(question, changes, whenNone, whenSome, tone) {
  const tasks = new Set(changes.filter(({task}) => task).map(({dag, task}) => JSON.stringify([dag, task])));
  const dags = counted(new Set(changes.map(({dag}) => dag)).size, "DAG");
  const extent = tasks.size > 0 ? `${counted(tasks.size, "task")} in ${dags}` : dags;
  return changes.length > 0 ? answerCard(question, tone, `${extent}: ${whenSome}`) : answerCard(question, ...whenNone);
}

function upgradeHeading(report) {
  const ofKind = (kind) => report.changes.filter((change) => change.kind === kind);
  const none = report.is_proof ? ["good", "Nothing: among the fields that were compared."]
    : ["unknown", "None found: but not all could be checked."];
  const compared = `${counted(report.fields, "field")} in ${counted(report.tasks, "task")} of ${counted(report.dags, "DAG")}`;
  const details = [`the runs at ${report.at}`, report.pinned_in && `pinned in ${report.pinned_in}`];
  const gaps = report.not_checked.length;
  return h("div.heading",
    h("h1", `Airflow ${report.from}`, h("span.against", " to "), report.to),
    h("p.lead", visible(details.filter(Boolean).join("  ·  "))),
    h("div.cards",
      countCard("What changes in silence?", ofKind("silent"), none, "they get other values, and nothing fails.", "bad"),
      countCard("What will fail?", ofKind("fails"), none, "they stop with an error.", "loud"),
      gaps > 0 || !report.is_proof
        ? answerCard("What was not checked?", "unknown", `${counted(gaps, "place")}: it compared ${compared}.`)
        : answerCard("What was not checked?", "good", `Nothing: it compared ${compared}.`)));
}

function changeBody(report, change) {
  const sides = h("div.sides");
  const draw = (isWhole) => {
    const {before, after, isCut} = markedSides(change.old, change.new, isWhole);
    sides.replaceChildren(pane(`Airflow ${report.from}`, "", before),
      pane(`Airflow ${report.to}`, change.kind === "fails" && "fails", after));
    return isCut;
  };
  const showWhole = ({target}) => {
    draw(true);
    target.remove();
  };
  const isCut = draw(false);
  return h("div.body", sides,
    isCut && h("button.more", {type: "button", onclick: showWhole}, "Show the whole text"),
    facts([
      ["Fix", sentence(change.fix)],
      ["Run", [change.run_type, change.run_start].filter(Boolean).join(" at ") + (change.first_run ? ", if no run has succeeded before it" : "")],
      ["Written at", h("code", visible(placeText(change)))],
    ]));
}

function changeRow(report, change) {
  const summary = [h("span.title", visible(ownerText(change)), change.reads && [" ", h("code", visible(change.reads))]),
    h("span.aside", `line ${change.line}, ${change.run_type} run`)];
  return disclosure(summary, () => changeBody(report, change));
}

// Opens the first row of a list.
function opened(element) {
  element.querySelector("details")?.setAttribute("open", "");
  return element;
}

function upgradeCauseRow(report, cause) {
  const extent = [cause.tasks > 0 && counted(cause.tasks, "task"), counted(cause.dags, "DAG")].filter(Boolean);
  const summary = [badge(...KINDS[cause.kind]),
    h("span.title", h("b", sentence(cause.title)), h("span.fix", sentence(cause.explanation))),
    h("span.aside.extent", extent.map((part) => h("span", part)))];
  const changes = report.changes.filter((change) => change.cause === cause.cause && change.kind === cause.kind);
  return disclosure(summary,
    () => h("div.body", opened(paged(changes, CHANGES_A_PAGE, (change) => changeRow(report, change)))));
}

function upgradeCausesSection(report) {
  const rows = paged(report.causes, report.causes.length, (cause) => upgradeCauseRow(report, cause));
  return report.causes.length > 0 && section("causes", "Causes",
    "Each is one decision, and the silent ones come first. Open one to see its changes, old beside new.", rows);
}

function rewritesSection(id, title, lead, rewrites = []) {
  const item = (rewrite) => h("li", h("code", visible(placeText(rewrite))), " ",
    rewrite.reason && [h("code", visible(rewrite.subject)), " is left, because "], sentence(rewrite.reason ?? rewrite.rewrite));
  return rewrites.length > 0 && section(id, title, lead, h("ul.notes", rewrites.map(item)));
}

function gapsRow(gaps) {
  const [{reason, fix, spoils_proof: spoilsProof}] = gaps;
  const summary = [badge("unknown", "?", spoilsProof ? "no proof" : "left out"),
    h("span.title", sentence(reason), h("span.fix", sentence(fix))),
    h("span.aside.extent", counted(gaps.length, "place"))];
  return disclosure(summary, () => h("div.body",
    h("ul.notes", gaps.map((gap) => h("li", h("code", visible(placeText(gap))), " ", visible(ownerText(gap)))))));
}

function notCheckedSection(report) {
  const groups = [...groupBy(report.not_checked, (gap) => JSON.stringify([gap.reason, gap.fix, gap.spoils_proof])).values()]
    .sort((a, b) => b[0].spoils_proof - a[0].spoils_proof || b.length - a.length);
  const dated = report.dated_fields > 0 && sentence(" Manual runs are taken to have a logical date, as the UI gives them. " +
    `On Airflow ${report.to}, \`airflow dags trigger\` gives none unless it is asked to, and ` +
    `${counted(report.dated_fields, "field")} would then lack a date.`);
  const lead = groups.length > 0 ? "These may change too." : "No file or field was left out.";
  return section("not-checked", "Not checked", [lead, dated], paged(groups, CHANGES_A_PAGE, gapsRow));
}

drawPage((report) => [`Airflow ${report.from} to ${report.to}`, upgradeHeading(report),
  upgradeCausesSection(report),
  rewritesSection("fixed", "Rewritten", "Each was proved to keep the old values.", report.fixed),
  rewritesSection("not-fixed", "Left for you", "These could not be proved.", report.not_fixed),
  notCheckedSection(report)]);
