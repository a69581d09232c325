// The view as an address. It lies in the fragment, the only part that a page on disk may change.

const NO_FILTERS = { q: "", rule: "", module: "", severity: "", fixable: false, unsafe: false };
const FIRST_VIEW = { ...NO_FILTERS, page: 1, finding: "" };

function addressOf(view) {
  const changed = Object.entries(view).filter(([name, value]) => value !== FIRST_VIEW[name]);
  const fields = new URLSearchParams(changed.map(([name, value]) => [name, value === true ? 1 : value]));
  return `#${fields.toString().replace(/%2F|%3A/g, decodeURIComponent)}`;
}

function viewInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = (name) => fields.get(name) ?? "";
  const flag = (name) => ["1", "true"].includes(text(name));
  return {
    q: text("q"), rule: text("rule"), module: text("module"), severity: text("severity"),
    fixable: flag("fixable"), unsafe: flag("unsafe"),
    page: Math.max(1, parseInt(text("page"), 10) || 1),
    finding: text("finding"),
  };
}

function writeAddress(view, { replace }) {
  const address = addressOf(view);
  if (address === (location.hash || "#")) return;
  try {
    history[replace ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + address.replace(/^#$/, ""));
  } catch (error) {
    // A sandboxed frame has no address to keep, and the report works without one.
    if (error.name !== "SecurityError") throw error;
  }
}
