// Building the page. Text only ever becomes text nodes.

// Worst first. Each has a sign, so that nothing rests on colour alone.
const VERDICT_SIGNS = {
  silent: "✕", breach: "!", crash: "↯", timeout: "…", loud: "▲",
  unsupported: "∅", unrecorded: "?", refused: "–", deviates: "≈", match: "✓",
};
const VERDICTS = Object.keys(VERDICT_SIGNS);
const PATHS = ["operator", "bash", "python"];

// h("td.count", {title: "x"}, child...): an element with classes, attributes and children.
function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part?.constructor === Object) {
      setAttributes(element, part);
    } else if (part || part === 0) {
      element.append(part);
    }
  }
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else {
      element.setAttribute(name, value);
    }
  }
}

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const passes = (verdict) => verdict === "match" || verdict === "deviates";

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

function badge(tone, sign, label) {
  return h(`span.badge.${tone}`, h("span.sign", {"aria-hidden": "true"}, sign), label);
}

const verdictBadge = (verdict) => badge(verdict, VERDICT_SIGNS[verdict], verdict);

// A sentence in which `backticks` mark names.
function sentence(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", visible(part)) : visible(part)));
}

const HARD_TO_SEE = /( {2,}|^ | $| (?=\n)|(?<=\n) |(?! )[\p{C}\p{Z}])/u;

function signFor(characters) {
  if (characters[0] === " ") {
    return "·".repeat(characters.length);
  }
  const code = characters.codePointAt(0).toString(16);
  const escape = code.length > 2 ? `\\u${code.padStart(4, "0")}` : `\\x${code.padStart(2, "0")}`;
  return {"\n": "↵\n", "\t": "→", "\r": "\\r"}[characters] ?? escape;
}

// Nodes for `text`, with control characters and easily missed whitespace shown by signs.
function visible(text, pattern = /(\p{C})/u) {
  return text.split(pattern).map((part, index) => (index % 2 ? h("span.unseen", signFor(part)) : part));
}

const exact = (text) => visible(text, HARD_TO_SEE);

function section(id, title, lead, ...body) {
  return h("section", {id, "aria-labelledby": `${id}-title`},
    h("h2", {id: `${id}-title`}, title), h("p.lead", lead), body);
}

function table(name, headings, rows) {
  return h(`table.${name}`,
    h("thead", h("tr", headings.map((heading) => h("th", {scope: "col"}, heading)))),
    h("tbody", rows));
}

// A disclosure whose body is built when it is first opened.
function disclosure(summary, buildBody) {
  const details = h("details", h("summary", summary));
  details.addEventListener("toggle", () => details.append(buildBody()), {once: true});
  return details;
}

// Draws `items` a page at a time, which keeps the report quick at any size.
function paged(items, pageSize, drawItem) {
  const list = h("div.rows");
  const more = h("button.more", {type: "button"});
  const addPage = () => {
    const page = items.slice(list.childElementCount, list.childElementCount + pageSize).map(drawItem);
    list.append(...page);
    more.hidden = list.childElementCount >= items.length;
    more.textContent = `Show more (${number(items.length - list.childElementCount)} left)`;
    return page;
  };
  more.addEventListener("click", () => addPage()[0].querySelector("summary").focus());
  addPage();
  return h("div", items.length > 0 && list, more);
}

// `text` is "Answer: the reason."
function answerCard(question, tone, text) {
  const sign = {good: "✓", bad: "✕", loud: "▲", unknown: "?"}[tone];
  const [answer, ...reason] = text.split(": ");
  return h(`div.card.${tone}`,
    h("p.question", question),
    h("p.answer", h("span.sign", {"aria-hidden": "true"}, sign), answer),
    h("p.reason", sentence(reason.join(": ").replace(/\b\d{4,}\b/g, (digits) => number(Number(digits))))));
}

function pane(label, note, content) {
  return h("figure.pane", h("figcaption", h("b", label), note && ` ${note}`), h("pre", content));
}

function facts(entries) {
  return h("dl.facts", entries.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]));
}

// How many items two lists have in common at their start, and then at their end.
function commonEnds(own, theirs) {
  const shortest = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < shortest && own[start] === theirs[start]) {
    start++;
  }
  let tail = 0;
  while (tail < shortest - start && own.at(-1 - tail) === theirs.at(-1 - tail)) {
    tail++;
  }
  return [start, tail];
}

const reportText = () => document.getElementById("data").textContent;

// Draws the report that the page holds. `partsOf` gives its title, its heading and its sections.
function drawPage(partsOf) {
  const [title, top, ...sections] = partsOf(JSON.parse(reportText())).filter(Boolean);
  document.title = `${title} · airpact`;
  document.getElementById("main").replaceChildren(top, ...sections);
  document.getElementById("sections").append(
    ...sections.map((element) => h("a", {href: `#${element.id}`}, element.querySelector("h2").textContent)));
}
