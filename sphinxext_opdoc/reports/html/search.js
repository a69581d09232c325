// Which findings a search gives, and in what order.

const LOCATION = /^(.*?):(\d+)(?::(\d+))?$/;
const WORD_BREAK = /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u;
// How closely a term fits a finding, the best first.
const FIT = { name: 0, wordOfName: 1, partOfName: 2, dottedName: 3, subject: 4, elsewhere: 5, none: Infinity };

const folded = (text) => text.toLowerCase().replaceAll("\\", "/");
const pathOf = (place) => folded(report.files[place.file][0]);
const endsWithPath = (whole, end) => `/${whole}`.endsWith(`/${end.replace(/^\.?\//, "")}`);

function isAt(place, [, path, line, column]) {
  if (path && !endsWithPath(pathOf(place), path) && !endsWithPath(path, pathOf(place))) return false;
  if (column) return place.line === +line && place.column === +column;
  return place.line <= +line && +line <= Math.max(place.line, place.endLine);
}

function fitOf(finding, term) {
  const { op, subject, message, rule, place, related } = finding;
  const location = LOCATION.exec(term);
  if (location) {
    if (isAt(place, location)) return FIT.subject;
    if (related.some((other) => isAt(other, location))) return FIT.elsewhere;
    // As mere text, line 13 would be found in a message that cites line 130.
    if (/\.[a-z]/.test(location[1])) return FIT.none;
  }
  finding.text ??= folded([message, op, rule, pathOf(place)].join("\n"));
  if (!finding.text.includes(term)) return FIT.none;
  const name = lastName(op);
  if (`.${folded(op)}`.endsWith(`.${term}`)) return FIT.name;
  if (name.split(WORD_BREAK).map(folded).includes(term)) return FIT.wordOfName;
  if (folded(name).includes(term)) return FIT.partOfName;
  if (folded(op).includes(term)) return FIT.dottedName;
  return folded(subject) === term ? FIT.subject : FIT.elsewhere;
}

// Give the findings that have every term, and which of them have one in their operator's name.
function search(findings, query) {
  // A location is often pasted with the brackets or the colon that stood around it.
  const terms = folded(query).split(/\s+/).map((term) => term.replace(/^\((.+:\d+)\)[,;]?$|^(.+):$/, "$1$2")).filter(Boolean);
  if (!terms.length) return { found: findings, byOperator: new Set() };
  const ranked = findings
    .map((finding) => {
      const fits = terms.map((term) => fitOf(finding, term));
      return { finding, best: Math.min(...fits), sum: fits.reduce((a, b) => a + b) };
    })
    .filter(({ sum }) => sum < FIT.none)
    .sort((a, b) => a.best - b.best || a.sum - b.sum);
  return {
    found: ranked.map(({ finding }) => finding),
    byOperator: new Set(ranked.filter(({ best }) => best <= FIT.dottedName).map(({ finding }) => finding)),
  };
}
