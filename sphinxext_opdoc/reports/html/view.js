// What is on show. Controls, charts, cards and the address all follow `view`.

const PAGE_SIZE = 50;
const MOST_MODULE_BARS = 15;
const SELECTS = ["rule", "module", "severity"];
const CHECKBOXES = ["fixable", "unsafe"];

let view = FIRST_VIEW;
let matches = [];
// A run of keys in one control, such as the letters of a search, makes one step in the history.
let keyedControl = null;
let runningControl = null;

const pageCount = () => Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
const pageOf = (index) => Math.floor(index / PAGE_SIZE) + 1;
const firstIndex = () => (view.page - 1) * PAGE_SIZE;
const isFiltered = () => Object.keys(NO_FILTERS).some((name) => view[name]);
const chosen = (facet) => (finding) => !view[facet] || finding[facet] === view[facet];
const hasChosenFix = (finding) =>
  CHECKBOXES.every((kind) => !view[kind]) || CHECKBOXES.some((kind) => view[kind] && finding[kind]);

// Drop from an address what this report lacks, and say so. It may be from an earlier run.
function dropUnknown() {
  const notices = [];
  for (const name of SELECTS) {
    if ([...byId(name).options].some(({ value }) => value === view[name])) continue;
    notices.push(`This report has nothing for the ${name} \u201c${view[name].slice(0, 200)}\u201d, so that filter is off.`);
    view[name] = "";
  }
  if (view.unsafe && byId("unsafe-label").hidden) {
    notices.push("This report has no unsafe fixes, so that filter is off.");
    view.unsafe = false;
  }
  if (view.finding && !report.findings.some(({ id }) => id === view.finding)) {
    const orHint = hasHints ? "" : ", or be a hint, and this report has none";
    notices.push(`The linked finding is not in this report. It may have been fixed${orHint}.`);
    view.finding = "";
  }
  return notices;
}

function show(wanted) {
  view = { ...wanted };
  const notices = dropUnknown();
  const allowed = report.findings.filter(chosen("severity")).filter(hasChosenFix);
  const { found, byOperator } = search(allowed, view.q);
  matches = found.filter(chosen("rule")).filter(chosen("module"));
  const linked = matches.findIndex(({ id }) => id === view.finding);
  if (view.finding && linked < 0) return show({ ...FIRST_VIEW, finding: view.finding });
  view.page = view.finding ? pageOf(linked) : Math.min(view.page, pageCount());

  byId("notice").textContent = notices.join(" ");
  keepingFocus(() => draw(found, byOperator));
}

function draw(found, byOperator) {
  drawControls();
  // A chart ignores its own filter, so that its other bars stay within reach.
  const bars = (facet) => ({ chosen: view[facet], choose: (name) => filter({ [facet]: name }) });
  drawChart("rule", found.filter(chosen("module")), bars("rule"));
  drawChart("module", found.filter(chosen("rule")), { ...bars("module"), mostBars: MOST_MODULE_BARS });
  drawList(matches.filter((finding) => byOperator.has(finding)).length);
}

function drawControls() {
  if (byId("search").value !== view.q) byId("search").value = view.q;
  for (const name of SELECTS) byId(name).value = view[name];
  for (const name of CHECKBOXES) byId(name).checked = view[name];
  byId("previous").disabled = view.page === 1;
  byId("next").disabled = view.page === pageCount();
  byId("pages").hidden = pageCount() < 2;
  byId("page").textContent = `Page ${view.page} of ${pageCount()}`;
  const title = [view.q.trim(), ...SELECTS.map((name) => view[name]), view.page > 1 && `page ${view.page}`];
  document.title = [...title, "opdoc report"].filter(Boolean).join(" \u00b7 ");
}

function emptyReason() {
  if (!report.findings.length) return report.earlier ? "No new findings." : "No findings.";
  if (view.severity === "hint" && !hasHints) return "This report has no hints. A run shows them only with --hints.";
  return "Nothing matches these filters.";
}

function drawList(operatorMatches) {
  const first = firstIndex();
  const shown = matches.slice(first, first + PAGE_SIZE);
  const total = report.findings.length;
  const isDivided = operatorMatches > 0 && operatorMatches < matches.length;
  list.replaceChildren(...cardList(shown, matches));
  if (isDivided) cards()[operatorMatches - first]?.before(make("p", "divider", "Matches outside the operator's name"));
  if (!shown.length) list.append(make("p", "empty", emptyReason()));
  cardOf(view.finding)?.setAttribute("aria-current", "true");
  const range = pageCount() > 1 ? `, showing ${first + 1} to ${first + shown.length}` : "";
  const order = isDivided ? `; operator matches (${operatorMatches}) come first` : "";
  byId("status").textContent = total ? `${matches.length} of ${total}${range}${order}` : "";
}

function go(changes, { control = null, replace = control && control === runningControl } = {}) {
  const wanted = { ...view, finding: "", ...changes };
  // First, so that the step that is being left keeps its own title and scroll position.
  writeAddress(wanted, { replace });
  show(wanted);
  runningControl = control;
}

function filter(changes, options) {
  go({ ...changes, page: 1 }, options);
  // On a narrow screen, the header and the charts stand between the bar and the results.
  if (narrow.matches) document.querySelector("main").scrollIntoView();
  else scrollTo(0, Math.min(scrollY, byId("layout").offsetTop));
}

const clearFilters = () => isFiltered() && filter(NO_FILTERS);

// Moving among findings is like scrolling, and makes no step in the history.
function focusFinding(index, { block, replace = true } = {}) {
  if (index < 0 || index >= matches.length) return;
  if (pageOf(index) !== view.page) go({ page: pageOf(index) }, { replace });
  focusCard(cards()[index % PAGE_SIZE], block);
}

const turnPage = (step) => focusFinding(firstIndex() + step * PAGE_SIZE, { block: "start", replace: false });

function followAddress() {
  runningControl = null;
  show(viewInAddress());
  if (byId("notice").textContent) scrollTo(0, 0);
  focusCard(cardOf(view.finding), "start");
}

// The link itself names only the finding. Followed here, it keeps the filters too.
function followLink(event) {
  if (!event.target.matches("a.link") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const article = event.target.closest("article");
  cardOf(view.finding)?.removeAttribute("aria-current");
  article.setAttribute("aria-current", "true");
  view.finding = article.dataset.id;
  runningControl = null;
  writeAddress(view, { replace: false });
}
