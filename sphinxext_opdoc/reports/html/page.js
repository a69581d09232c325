// What every part of the script shares: the report's data, and the making of elements.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const list = byId("findings");
const narrow = matchMedia("(max-width: 66rem)");

// Strings become text nodes, so nothing in the data is ever read as markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

// Let a long name break after its separators, and not in the middle of a word.
const breakable = (name, separator) =>
  name.split(separator).flatMap((step, i) => (i ? [separator, make("wbr"), step] : [step]));

function sharedStart(ours, theirs) {
  const index = ours.findIndex((item, i) => item !== theirs[i]);
  return index < 0 ? ours.length : index;
}

const hasHints = report.findings.some(({ severity }) => severity === "hint");
const pathOf = (place) => report.files[place.file][0];
// A page goes by its path, and all else by a dotted name.
const isPage = ({ op, place }) => `/${pathOf(place).replaceAll("\\", "/")}`.endsWith(`/${op}`) || op.includes("/");
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const lastName = (op) => op.slice(op.lastIndexOf(".") + 1);
