// Findings as cards.

function explanation(rule) {
  const [summary, ...blocks] = (report.rules[rule] ?? rule).split(/\n\n(?! )|(?<=::)\n\n/);
  const prose = (text) =>
    make("p", "", ...text.replace(/::$/, ":").split(/``(.+?)``/s).map((s, i) => (i % 2 ? make("code", "", s) : s)));
  const body = blocks.map((b) => (b.startsWith(" ") ? make("pre", "", b.replace(/^ {4}/gm, "")) : prose(b)));
  return make("details", "", make("summary", "", `About ${rule}`), prose(summary), ...body);
}

function copyLegend(place) {
  if (!place.distinctive.length) return make("p", "legend", "No one word gives this away: compare the highlighted text.");
  return make("p", "legend", make("b", "", "Underlined"), " words give the copy away: they fit the original.");
}

function card(finding) {
  const { id, rule, severity, op, message, place, related, parameters, fix, rename } = finding;
  const link = make("a", "link", "Link");
  link.href = addressOf({ finding: id });
  link.setAttribute("aria-label", `Link to this finding in ${op}`);
  const tags = make(
    "div", "tags", make("span", "severity", severity), severity === "hint" && make("span", "aside", "never fails a run"),
    make("span", "rule", rule), finding.fixable && make("span", "fixable", "fixable"),
    finding.unsafe && make("span", "unsafe", "unsafe fix"),
    make("span", "op", ...breakable(op, isPage(finding) ? "/" : ".")), link,
  );
  // The heading of a rename shows the change once.
  const others = rename ? [] : related.map((other) => excerpt(other, other.note));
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

function renameSection(findings) {
  const [{ subject, related }] = findings;
  const files = new Set(findings.map(({ place }) => pathOf(place)));
  const count = make("span", "", `${counted(findings.length, "finding")} in ${counted(files.size, "file")}`);
  const heading = make("h2", "", "Still using the old name ", make("code", "", subject), " ", count);
  return make("section", "rename", heading, ...related.map((change) => excerpt(change, change.note)));
}

// Neighbours that come of one rename share a section, whose heading counts them among `all`.
function cardList(shown, all) {
  const elements = [];
  shown.forEach((finding, i) => {
    if (!finding.rename) return elements.push(card(finding));
    if (finding.rename !== shown[i - 1]?.rename) {
      elements.push(renameSection(all.filter(({ rename }) => rename === finding.rename)));
    }
    elements.at(-1).append(card(finding));
  });
  return elements;
}
