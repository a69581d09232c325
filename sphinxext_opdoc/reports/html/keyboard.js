// The keys.

function move(step) {
  const article = focusedCard();
  if (article) focusFinding(firstIndex() + cards().indexOf(article) + step);
  else focusCard(topCard());
}

function explain() {
  const article = focusedCard() ?? topCard();
  article?.querySelector("details").toggleAttribute("open");
  focusCard(article);
}

// Undo the least that there is to undo.
function dismiss({ target, repeat }) {
  const open = list.querySelectorAll("details[open]");
  if (repeat) return;
  if (target.id === "search" && view.q) filter({ q: "" });
  else if (open.length) closeExplanations(open);
  else if (target.id === "search") focusCard(topCard());
  else widen();
}

// Clear the filters, and stay with the finding in focus.
function widen() {
  const held = focusedCard()?.dataset.id;
  clearFilters();
  focusFinding(matches.findIndex(({ id }) => id === held));
}

function closeExplanations(open) {
  const article = focusedCard();
  for (const details of open) details.open = false;
  article?.scrollIntoView({ block: "nearest" });
}

function actionOfKey({ key, target }) {
  if (key === "Escape") return dismiss;
  if (target.id === "search") return (key === "Enter" || key === "ArrowDown") && (() => focusFinding(firstIndex()));
  if (target.tagName === "SELECT" && key !== "/") return null;
  const article = focusedCard();
  return {
    "/": () => (byId("search").focus(), byId("search").select()),
    j: () => move(1),
    k: () => move(-1),
    n: () => turnPage(1),
    p: () => turnPage(-1),
    e: explain,
    // Outside the list, the arrows scroll as usual.
    ArrowDown: article && (() => move(1)),
    ArrowUp: article && (() => move(-1)),
  }[key];
}

function pressKey(event) {
  keyedControl = event.target;
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action(event);
}
