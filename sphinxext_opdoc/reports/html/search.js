// Which findings a search gives, and in what order.

const LOCATION = /^(.*?):(\d+)(?::(\d+))?$/;
const SOURCE_LINE = /^(\d+) \|(.*)/;
// What a report puts around a location, a message and a rule.
const DECORATION = /^= |(?<=\d:) (warning|hint):|\[(opdoc\.)?[a-z-]*\]?(?= \(|$)|\((fixable|unsafe fix)\)$/g;
const WORD_BREAK = /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u;
// How closely a term fits a finding, the best first.
const FIT = { name: 0, wordOfName: 1, partOfName: 2, dottedName: 3, subject: 4, elsewhere: 5, none: Infinity };

const folded = (text) => text.toLowerCase().replaceAll("\\", "/").replace(/[\s\p{C}]+/gu, " ").trim();
// A space in a path parts the terms of a search.
const endsWithPath = (whole, end) => `/${whole.replaceAll(" ", "/")}`.endsWith(`/${end.replace(/^\.?\//, "")}`);

function isAt(place, [, path, line, column]) {
  const own = folded(pathOf(place));
  if (path && !endsWithPath(own, path) && !endsWithPath(path, own)) return false;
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
  finding.names ??= [op, ...(Object.hasOwn(report.aliases, op) ? report.aliases[op] : [])].map(folded);
  finding.text ??= folded([message, ...finding.names, rule, pathOf(place), ...related.map(({ note }) => note)].join(" "));
  if (!finding.text.includes(term)) return FIT.none;
  const name = isPage(finding) ? op.replace(/^.*\/|\.\w+$/g, "") : lastName(op);
  if (finding.names.some((one) => `.${one}`.endsWith(`.${term}`)) || folded(name) === term) return FIT.name;
  if (name.split(WORD_BREAK).map(folded).includes(term)) return FIT.wordOfName;
  if (folded(name).includes(term)) return FIT.partOfName;
  if (finding.names.some((one) => one.includes(term))) return FIT.dottedName;
  return folded(subject) === term ? FIT.subject : FIT.elsewhere;
}

function preferring(findings, test) {
  const passed = findings.filter(test);
  return passed.length ? passed : findings;
}

// Give the findings that a line of another report stands for. Lines may have moved since.
function quotedBy(findings, query) {
  const [, number, source] = SOURCE_LINE.exec(query) ?? [];
  if (number) {
    const hasSource = ({ place }) => folded(report.files[place.file][1][number] ?? "").includes(source.trim());
    return preferring(findings.filter(({ place }) => place.line === +number), hasSource);
  }
  const quoted = findings.filter(({ message }) => message.length <= query.length && query.includes(folded(message)));
  const cites = (place, end) => query.includes(folded(`${pathOf(place)}${end}`));
  return [
    ({ place }) => cites(place, ":"),
    ({ place }) => cites(place, `:${place.line}:`),
    ({ place }) => cites(place, `:${place.line}:${place.column}:`),
  ].reduce(preferring, quoted);
}

// Give the findings that have every term, and which of them have one in their operator's name.
function search(findings, query) {
  const quoted = quotedBy(findings, folded(query));
  if (quoted.length) return { found: quoted, byOperator: new Set() };
  const bare = /:\d+:/.test(query) ? folded(query).replace(DECORATION, "") : folded(query);
  // A location is often pasted with the brackets or the colon that stood around it.
  const terms = bare.split(" ").map((term) => term.replace(/^\((.+:\d+)\)[,;]?$|^(.+):$/, "$1$2")).filter(Boolean);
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
