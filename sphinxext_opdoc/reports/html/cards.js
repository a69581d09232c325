// One finding, as a card.

function explanation(rule) {
  const [summary, ...blocks] = (report.rules[rule] ?? rule).split(/\n\n(?! )|(?<=::)\n\n/);
  const prose = (text) =>
    make("p", "", ...text.replace(/::$/, ":").split(/``(.+?)``/s).map((s, i) => (i % 2 ? make("code", "", s) : s)));
  const body = blocks.map((b) => (b.startsWith(" ") ? make("pre", "", b.replace(/^ {4}/gm, "")) : prose(b)));
  return make("details", "", make("summary", "", `About ${rule}`), prose(summary), ...body);
}

function copyLegend(place) {
  if (!place.telling.length) return make("p", "legend", "No one word gives this away: compare the highlighted text.");
  return make("p", "legend", make("b", "", "Underlined"), " words give the copy away: they fit the original.");
}

function card(finding) {
  const { id, rule, severity, op, message, place, related, parameters, fix } = finding;
  const link = make("a", "link", "Link");
  link.href = addressOf({ finding: id });
  link.setAttribute("aria-label", `Link to this finding in ${op}`);
  const tags = make(
    "div", "tags", make("span", "severity", severity), severity === "hint" && make("span", "aside", "never fails a run"),
    make("span", "rule", rule), fix && make("span", "fixable", "fixable"),
    make("span", "op", ...breakable(op, ".")), link,
  );
  const others = related.map((other) => excerpt(other, other.note));
  if (parameters.length) others.push(signature(finding));
  const article = make(
    "article", severity, tags, make("h2", "", message),
    make("div", "panes", excerpt(place, others.length && "here"), ...others),
    finding.isCopy && copyLegend(place), fix && fixPreview(finding), explanation(rule),
  );
  article.dataset.id = id;
  article.tabIndex = 0;
  return article;
}
