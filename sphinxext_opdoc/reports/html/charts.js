// The bars that count findings by rule and by module.

// Count warnings and hints for each rule or module, the largest first.
function tally(findings, facet) {
  const counts = new Map();
  for (const finding of findings) {
    if (!counts.has(finding[facet])) counts.set(finding[facet], { warning: 0, hint: 0, all: 0 });
    const count = counts.get(finding[facet]);
    count[finding.severity]++;
    count.all++;
  }
  return [...counts].sort((a, b) => b[1].all - a[1].all || a[0].localeCompare(b[0]));
}

function drawChart(facet, findings, { chosen, choose, mostBars = Infinity }) {
  const chart = byId(`${facet}-chart`);
  const rows = tally(findings, facet);
  const shown = rows.filter(([name], i) => i < mostBars || name === chosen);
  chart.replaceChildren(...shown.map(([name, count]) => {
    const parts = ["warning", "hint"].filter((severity) => count[severity]).map((severity) => {
      const part = make("span", severity);
      part.style.width = `max(2px, ${(100 * count[severity]) / rows[0][1].all}%)`;
      return part;
    });
    const label = make("span", "label", make("bdi", "", ...breakable(name, "/")));
    const button = make("button", "", label, make("span", "bar", ...parts), make("span", "count", `${count.all}`));
    button.value = name;
    button.title = `${name} (warnings: ${count.warning}, hints: ${count.hint})`;
    button.setAttribute("aria-pressed", name === chosen);
    button.onclick = () => choose(name === chosen ? "" : name);
    return button;
  }));
  if (rows.length > shown.length) chart.append(make("p", "", `${rows.length - shown.length} more in the module filter`));
  if (!rows.length) chart.append(make("p", "", "Nothing to count"));
}
