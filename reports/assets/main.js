// Draws the report that the page holds.

function drawReport(report) {
  const sections = [
    causesSection(report),
    paritySection(report),
    leftOutSection(report),
    quarantineSection(report),
    report.strict && strictSection(report),
    report.context && contextSection(report),
    resultsSection(report),
  ].filter(Boolean);
  document.title = `${report.target} against Airflow ${report.airflow} · airpact`;
  document.getElementById("main").replaceChildren(heading(report), ...sections);
  document.getElementById("sections").append(
    ...sections.map((element) => h("a", {href: `#${element.id}`}, element.querySelector("h2").textContent)));
}

drawReport(JSON.parse(document.getElementById("data").textContent));
