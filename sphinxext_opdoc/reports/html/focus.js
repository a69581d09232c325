// Where the reader is: the card in view, and the focus that a redrawing must not drop.

const cards = () => [...list.querySelectorAll("article")];
const cardOf = (id) => cards().find((article) => article.dataset.id === id);

// The filter bar hides what scrolls beneath it.
const readableTop = () => Math.max(0, byId("filters").getBoundingClientRect().bottom);

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > readableTop() && top < innerHeight;
}

// A card that was scrolled away is no longer where the reader is.
function focusedCard() {
  const article = document.activeElement.closest("article");
  return article && isInView(article) ? article : null;
}

function topCard() {
  const inView = cards().filter(isInView);
  const whole = inView.find((article) => article.getBoundingClientRect().top >= readableTop());
  const below = cards().find((article) => article.getBoundingClientRect().bottom > readableTop());
  return whole ?? below ?? cards().at(-1);
}

function focusCard(article, block = "nearest") {
  article?.focus({ preventScroll: true });
  article?.scrollIntoView({ block });
}

// Give the focus back to the same card or bar, or else to the nearest thing that is left.
function keepingFocus(redraw) {
  const held = document.activeElement;
  const [chart, article] = [held.closest(".chart"), held.closest("article")];
  redraw();
  if (held.isConnected && !held.disabled && !held.closest("[hidden]")) return;
  const heir = chart
    ? [...chart.children].find((bar) => bar.value === held.value) ?? chart.previousElementSibling
    : cardOf(article?.dataset.id) ?? topCard() ?? list;
  heir.focus({ preventScroll: true });
}
