// The list of results. Its filters live in the address, so that any view or case can be linked to.

const RESULTS_A_PAGE = 50;
const EXACT_FILTERS = ["verdict", "family", "path", "standing", "cause", "id"];

const linkTo = (filters) => `#results?${new URLSearchParams(filters)}`;

function filtersInAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.split("?").slice(1).join("?")));
}

function searchText(result) {
  result.searchText ??= [result.id, result.name, result.cause, fieldsText(result.scenario.fields)].join("\n").toLowerCase();
  return result.searchText;
}

function selected(results, filters) {
  const required = EXACT_FILTERS.filter((key) => filters[key]);
  const words = (filters.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  return results.filter((result) => required.every((key) => result[key] === filters[key])
    && words.every((word) => searchText(result).includes(word)));
}

function resultRow(report, result) {
  const standing = result.standing !== "pass" && h(`span.standing.${result.standing}`, result.standing);
  return disclosure([verdictBadge(result.verdict), h("span.title", visible(result.name), standing),
    h("span.aside", visible(`${result.family} · ${result.path}`))], () => resultBody(report, result));
}

function choice(report, key, label) {
  const values = [...new Set(report.results.map((result) => result[key]))].sort();
  return h("select", {name: key, "aria-label": label},
    h("option", {value: ""}, `Any ${label}`), values.map((value) => h("option", {value}, value)));
}

function filterForm(report, onChange) {
  return h("form.filters", {role: "search", oninput: onChange, onsubmit: (event) => event.preventDefault()},
    h("input", {type: "search", name: "q", placeholder: "Search names and templates  ( / )", "aria-label": "Search"}),
    choice(report, "verdict", "verdict"), choice(report, "family", "family"),
    choice(report, "path", "path"), choice(report, "standing", "standing"));
}

function focusSearchOnSlash(form) {
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !form.contains(event.target)) {
      event.preventDefault();
      form.elements.q.focus();
    }
  });
}

function resultsSection(report) {
  const worstFirst = [...report.results].sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const count = h("p.count", {role: "status", tabindex: "-1"});
  const list = h("div");

  function show(filters) {
    const results = selected(worstFirst, filters);
    const clear = Object.values(filters).some(Boolean) && h("a", {href: linkTo({})}, "Show all");
    count.replaceChildren(h("span", counted(results.length, "result"), filters.cause && [": ", sentence(filters.cause)]), clear || "");
    list.replaceChildren(paged(results, RESULTS_A_PAGE, (result) => resultRow(report, result)));
    if (results.length === 1) {
      list.querySelector("details").open = true;
    }
  }

  const form = filterForm(report, () => {
    const filters = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
    history.replaceState(null, "", linkTo(filters));
    show(filters);
  });
  const element = section("results", "Results", "Worst first.", form, count, list);

  function followAddress() {
    if (!location.hash.startsWith("#results?")) {
      return;
    }
    const filters = filtersInAddress();
    for (const control of form.elements) {
      control.value = filters[control.name] ?? "";
    }
    show(filters);
    count.focus({preventScroll: true});
    element.scrollIntoView();
  }

  show({});
  addEventListener("hashchange", followAddress);
  addEventListener("DOMContentLoaded", followAddress);
  focusSearchOnSlash(form);
  return element;
}

function quarantineSection({results}) {
  const rows = results.filter((result) => result.quarantine).map((result) =>
    h("li", h("code", result.id), ` (${result.verdict} this time): `, sentence(result.quarantine)));
  return rows.length > 0 && section("quarantined", "Quarantined", "These may crash or hang without failing the run.", h("ul", rows));
}
