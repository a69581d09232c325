"use strict";

const PAGE_SIZE = 50;
const MOST_MODULE_BARS = 15;
const WIDEST_LINE = 400;
// The same words as html_format.py cuts names into.
const WORD = /([A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+d?)/;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const list = byId("findings");
let matches = [];
let page = 0;

// Strings become text nodes, so nothing in the data is ever read as markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

// Source excerpts

function codeLine(margin, kind, text, start = 0, end = 0, telling = []) {
  const characters = Array.from(text); // Columns count code points.
  const from = characters.length > WIDEST_LINE ? Math.max(0, start - WIDEST_LINE / 2) : 0;
  const to = from + WIDEST_LINE;
  const cut = (a, b) => {
    const piece = characters.slice(a, Math.min(b, to)).join("");
    return (telling.length ? piece.split(WORD) : [piece]).filter(Boolean)
      .map((word) => (telling.includes(word.toLowerCase()) ? make("b", "telling", word) : word));
  };
  end = Math.max(start, end);
  const marked = cut(start, end);
  const code = make(
    "code", "", from && "\u2026", ...cut(from, start), marked.length && make("mark", "", ...marked),
    ...cut(end, to), characters.length > to && "\u2026",
  );
  code.style.setProperty("--indent", `${Math.max(0, text.search(/\S/))}ch`);
  const line = make("div", `line ${kind}`, code);
  line.dataset.margin = margin;
  return line;
}

function excerpt(place, title, telling) {
  const [path, lines] = report.files[place.file];
  const where = make("span", "where", `${path}:${place.line}:${place.column}`);
  const caption = make("figcaption", "", title && make("b", "", title), where);
  const figure = make("figure", place.note ? "related" : "source", caption);
  for (let n = place.first; n <= place.last; n++) {
    const text = lines[n];
    if (n < place.line || n > Math.max(place.line, place.endLine)) {
      figure.append(codeLine(n, "", text));
      continue;
    }
    const start = Math.max(n === place.line ? place.column - 1 : 0, text.search(/\S/));
    const end = n === place.endLine ? place.endColumn - 1 : text.length;
    figure.append(codeLine(n, "at", text, start, end, telling));
  }
  return figure;
}

function sharedStart(ours, theirs) {
  const index = ours.findIndex((item, i) => item !== theirs[i]);
  return index < 0 ? ours.length : index;
}

// Count the items that two arrays share at their start, and then at their end.
function sharedEnds(ours, theirs) {
  const head = sharedStart(ours, theirs);
  return [head, sharedStart(ours.slice(head).reverse(), theirs.slice(head).reverse())];
}

function fixPreview([first, before, after]) {
  const caption = make("figcaption", "", make("b", "", "Proposed fix"), "opdoc check --fix");
  const figure = make("figure", "fix", caption);
  for (const [sign, kind, lines, others] of [["-", "old", before, after], ["+", "new", after, before]]) {
    lines.forEach((text, i) => {
      const other = lines.length === others.length ? others[i] : text;
      const words = text.split(/\b/);
      const [head, tail] = sharedEnds(words, other.split(/\b/));
      const offset = (count) => Array.from(words.slice(0, count).join("")).length;
      figure.append(codeLine(`${first + i} ${sign}`, kind, text, offset(head), offset(words.length - tail)));
    });
  }
  return figure;
}

// Findings

function explanation(rule) {
  const [summary, ...blocks] = (report.rules[rule] ?? rule).split(/\n\n(?! )|(?<=::)\n\n/);
  const prose = (text) =>
    make("p", "", ...text.replace(/::$/, ":").split(/``(.+?)``/s).map((s, i) => (i % 2 ? make("code", "", s) : s)));
  const body = blocks.map((b) => (b.startsWith(" ") ? make("pre", "", b.replace(/^ {4}/gm, "")) : prose(b)));
  return make("details", "", make("summary", "", `About ${rule}`), prose(summary), ...body);
}

function card({ rule, severity, op, message, place, related, telling, fix }) {
  const tags = make(
    "div", "tags", make("span", "severity", severity), make("span", "rule", rule),
    fix && make("span", "fixable", "fixable"), make("span", "op", op),
  );
  const panes = make(
    "div", "panes", excerpt(place, related.length && "here", telling),
    ...related.map((other) => excerpt(other, other.note, telling)),
  );
  const article = make(
    "article", severity, tags, make("h2", "", message), panes, fix && fixPreview(fix), explanation(rule),
  );
  article.tabIndex = 0;
  return article;
}

const pageCount = () => Math.ceil(matches.length / PAGE_SIZE);

function showPage(number) {
  page = number;
  const first = page * PAGE_SIZE;
  const shown = matches.slice(first, first + PAGE_SIZE);
  const total = report.findings.length;
  list.replaceChildren(...shown.map(card));
  if (!shown.length) list.append(make("p", "empty", total ? "Nothing matches these filters." : "No findings."));
  const range = pageCount() > 1 ? `, showing ${first + 1} to ${first + shown.length}` : "";
  byId("status").textContent = total ? `${matches.length} of ${total}${range}` : "";
  byId("pages").hidden = pageCount() < 2;
  byId("page").textContent = `Page ${page + 1} of ${pageCount()}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page + 1 >= pageCount();
}

// Filters and charts

// Count warnings and hints for each rule or module, the largest first.
function tally(findings, facet) {
  const counts = new Map();
  for (const finding of findings) {
    if (!counts.has(finding[facet])) counts.set(finding[facet], { warning: 0, hint: 0, all: 0 });
    const count = counts.get(finding[facet]);
    count[finding.severity]++;
    count.all++;
  }
  return [...counts].sort((a, b) => b[1].all - a[1].all);
}

function drawChart(facet, findings, mostBars) {
  const [chart, select] = [byId(`${facet}-chart`), byId(facet)];
  const rows = tally(findings, facet);
  const shown = rows.filter(([name], i) => i < mostBars || name === select.value);
  chart.replaceChildren(...shown.map(([name, count]) => {
    const parts = ["warning", "hint"].filter((severity) => count[severity]).map((severity) => {
      const part = make("span", severity);
      part.style.width = `max(2px, ${(100 * count[severity]) / rows[0][1].all}%)`;
      return part;
    });
    const button = make(
      "button", "", make("span", "label", name), make("span", "bar", ...parts), make("span", "count", `${count.all}`),
    );
    button.value = name;
    button.title = `${name} (warnings: ${count.warning}, hints: ${count.hint})`;
    button.setAttribute("aria-pressed", name === select.value);
    button.onclick = () => {
      select.value = select.value === name ? "" : name;
      refilter();
      [...chart.children].find((bar) => bar.value === name)?.focus();
    };
    return button;
  }));
  if (rows.length > shown.length) chart.append(make("p", "", `${rows.length - shown.length} more in the module filter`));
}

function refilter() {
  const terms = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const fixable = byId("fixable").checked;
  const chosen = (facet) => {
    const { value } = byId(facet);
    return (finding) => !value || finding[facet] === value;
  };
  const found = report.findings
    .filter(chosen("severity"))
    .filter((finding) => (!fixable || finding.fix) && terms.every((term) => finding.text.includes(term)));
  // A chart ignores its own filter, so that its other bars stay within reach.
  drawChart("rule", found.filter(chosen("module")), Infinity);
  drawChart("module", found.filter(chosen("rule")), MOST_MODULE_BARS);
  matches = found.filter(chosen("rule")).filter(chosen("module"));
  showPage(0);
  scrollTo(0, Math.min(scrollY, byId("layout").offsetTop));
}

function clearFilters() {
  for (const id of ["search", "rule", "module", "severity"]) byId(id).value = "";
  byId("fixable").checked = false;
  refilter();
}

// Keyboard

const focusedCard = () => document.activeElement.closest("article");

function focusFinding(index) {
  if (index < 0 || index >= matches.length) return;
  if (Math.floor(index / PAGE_SIZE) !== page) showPage(Math.floor(index / PAGE_SIZE));
  const article = list.children[index % PAGE_SIZE];
  article.focus({ preventScroll: true });
  article.scrollIntoView({ block: "nearest" });
}

function move(step) {
  const at = [...list.children].indexOf(focusedCard());
  focusFinding(page * PAGE_SIZE + (at < 0 ? 0 : at + step));
}

const turnPage = (step) => focusFinding((page + step) * PAGE_SIZE);

function actionOfKey({ key, target }) {
  if (key === "Escape") return clearFilters;
  if (target.id === "search") return (key === "Enter" || key === "ArrowDown") && (() => move(0));
  if (target.tagName === "SELECT" && key !== "/") return null;
  const article = focusedCard();
  return {
    "/": () => (byId("search").focus(), byId("search").select()),
    j: () => move(1),
    k: () => move(-1),
    n: () => turnPage(1),
    p: () => turnPage(-1),
    e: () => article?.querySelector("details").toggleAttribute("open"),
    // Outside the list, the arrows scroll as usual.
    ArrowDown: article && (() => move(1)),
    ArrowUp: article && (() => move(-1)),
  }[key];
}

function start() {
  // A module is named by its path, less the folders that all modules share.
  const paths = report.files.map(([path]) => path.split(/[\\/]/));
  const shared = paths.reduce((n, path) => Math.min(n, sharedStart(path.slice(0, -1), paths[0])), Infinity);
  for (const finding of report.findings) {
    const { file } = finding.place;
    finding.module = paths[file].slice(shared).join("/");
    finding.text = [finding.message, finding.op, finding.rule, report.files[file][0]].join("\n").toLowerCase();
  }
  for (const facet of ["rule", "module"]) {
    const names = tally(report.findings, facet).map(([name]) => name);
    for (const name of names.sort()) byId(facet).add(new Option(name, name));
  }
  byId("summary").textContent = report.summary;
  byId("layout").classList.toggle("clean", !report.findings.length);
  const omissions = byId("omissions");
  omissions.hidden = !report.omissions.length;
  omissions.firstChild.textContent = `Skipped, or checked only in part (${report.omissions.length})`;
  omissions.ontoggle = () => (omissions.lastChild.textContent = report.omissions.join("\n"));
  if (matchMedia("(max-width: 52rem)").matches) {
    for (const chart of document.querySelectorAll("aside details")) chart.open = false;
  }

  byId("filters").oninput = refilter;
  byId("clear").onclick = clearFilters;
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  document.onkeydown = (event) => {
    const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && actionOfKey(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  refilter();
}

start();
