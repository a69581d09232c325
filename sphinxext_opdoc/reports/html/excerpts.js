// The source on a card: excerpts, the signature and the proposed fix.

const WIDEST_LINE = 400;

const indentOf = (text) => text.search(/\S/);

// Docstrings stand deep in their files, and a narrow pane has no room for what all lines share.
function sharedIndent(lines) {
  const indents = lines.map(indentOf).filter((indent) => indent >= 0);
  return indents.length ? Math.min(...indents) : 0;
}

function codeLine(margin, kind, text, { dedent, start = 0, end = 0, telling = [] }) {
  const characters = Array.from(text); // Columns count code points.
  const from = Math.max(dedent, characters.length > WIDEST_LINE ? start - WIDEST_LINE / 2 : 0);
  const to = from + WIDEST_LINE;
  const plain = (a, b) => characters.slice(Math.max(a, from), Math.min(b, to)).join("");
  const cut = (a, b) => {
    const pieces = [];
    for (const [wordStart, wordEnd] of telling) {
      const [left, right] = [Math.max(a, wordStart), Math.min(b, wordEnd)];
      if (!plain(left, right)) continue;
      pieces.push(plain(a, left), make("b", "telling", plain(left, right)));
      a = right;
    }
    return [...pieces, plain(a, b)].filter(Boolean);
  };
  end = Math.max(start, end);
  const marked = cut(start, end);
  const code = make(
    "code", "", from > dedent && "\u2026", ...cut(from, start), marked.length && make("mark", "", ...marked),
    ...cut(end, to), characters.length > to && "\u2026",
  );
  code.style.setProperty("--indent", `${Math.max(0, indentOf(text) - dedent)}ch`);
  const line = make("div", `line ${kind}`, code);
  line.dataset.margin = margin;
  return line;
}

function excerpt(place, title) {
  const [path, lines] = report.files[place.file];
  const where = make("span", "where", `${path}:${place.line}:${place.column}`);
  const cell = place.cell && make("span", "cell", `cell ${place.cell}`);
  const caption = make("figcaption", "", title && make("b", "", title), where, cell);
  const figure = make("figure", place.note ? "related" : "source", caption);
  const numbers = Array.from({ length: place.last - place.first + 1 }, (_, i) => place.first + i);
  const partOf = (n) => place.clipped?.[n] ?? [0, lines[n]];
  const dedent = sharedIndent(numbers.map((n) => partOf(n)[1]));
  // In a notebook, these count within the cell.
  const [markLine, markColumn, endLine, endColumn] = place.mark;
  for (const n of numbers) {
    const [skipped, text] = partOf(n);
    if (n < markLine || n > Math.max(markLine, endLine)) {
      figure.append(codeLine(n, "", text, { dedent }));
      continue;
    }
    const start = Math.max(n === markLine ? markColumn - 1 - skipped : 0, indentOf(text));
    const end = n === endLine ? endColumn - 1 - skipped : text.length;
    const telling = place.distinctive
      .filter(([line]) => line === n)
      .map(([, ...word]) => word.map((at) => at - skipped));
    figure.append(codeLine(n, "at", text, { dedent, start, end, telling }));
  }
  return figure;
}

function signature({ op, subject, parameters }) {
  // A parameter wraps as a block, so what ends it must be inside.
  const written = parameters.flatMap(([before, name, after], i) => [
    i && " ",
    make("span", "", before, name === subject ? make("mark", "", name) : name, after, parameters[i + 1] ? "," : ")"),
  ]);
  const caption = make("figcaption", "", make("b", "", "the signature"), "as callers see it");
  return make("figure", "signature", caption, make("code", "", `${lastName(op)}(`, ...written));
}

// Count the items that two arrays share at their start, and then at their end.
function sharedEnds(ours, theirs) {
  const head = sharedStart(ours, theirs);
  return [head, sharedStart(ours.slice(head).reverse(), theirs.slice(head).reverse())];
}

function fixPreview({ unsafe, fix: [first, before, after] }) {
  const [title, how] = unsafe ? ["Unsafe fix", "wants a glance; needs --fix --unsafe-fixes"] : ["Safe fix", "made by --fix"];
  const figure = make("figure", unsafe ? "fix unsafe" : "fix", make("figcaption", "", make("b", "", title), how));
  const dedent = sharedIndent([...before, ...after]);
  // Where lines are only put in or taken out, those around them stay as they are.
  const [above, below] = sharedEnds(before, after);
  const [old, fresh] = [before, after].map((lines) => lines.slice(above, lines.length - below));
  const keep = (from, to) =>
    figure.append(...after.slice(from, to).map((text, i) => codeLine(`${first + from + i}  `, "", text, { dedent })));
  keep(0, above);
  for (const [sign, kind, lines, others] of [["-", "old", old, fresh], ["+", "new", fresh, old]]) {
    lines.forEach((text, i) => {
      const other = lines.length === others.length ? others[i] : text;
      const words = text.split(/\b/);
      const [head, tail] = sharedEnds(words, other.split(/\b/));
      const offset = (count) => Array.from(words.slice(0, count).join("")).length;
      const marks = { dedent, start: offset(head), end: offset(words.length - tail) };
      figure.append(codeLine(`${first + above + i} ${sign}`, kind, text, marks));
    });
  }
  keep(after.length - below, after.length);
  return figure;
}
