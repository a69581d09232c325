// Fill in what never changes, connect the controls, and show the view in the address.

// A module is named by its path, less the folders that all modules share.
function nameModules() {
  const paths = report.files.map(([path]) => path.split(/[\\/]/));
  const shared = paths.reduce((n, path) => Math.min(n, sharedStart(path.slice(0, -1), paths[0])), Infinity);
  for (const finding of report.findings) finding.module = paths[finding.place.file].slice(shared).join("/");
}

function fillPage() {
  for (const facet of ["rule", "module"]) {
    const names = tally(report.findings, facet).map(([name]) => name);
    // A closed box cuts the end off its text, so a file's name comes before its folder.
    for (const name of names.sort()) byId(facet).add(new Option(name.replace(/^(.*)\/(.*)$/s, "$2 in $1"), name));
  }
  byId("summary").textContent = report.summary;
  byId("severities").hidden = !hasHints;
  byId("layout").classList.toggle("clean", !report.findings.length);
  const omissions = byId("omissions");
  omissions.hidden = !report.omissions.length;
  omissions.firstChild.textContent = `Skipped, or checked only in part (${report.omissions.length})`;
  omissions.ontoggle = () => (omissions.lastChild.textContent = report.omissions.join("\n"));
  const narrow = matchMedia("(max-width: 66rem)");
  narrow.onchange = () => document.querySelectorAll("aside details").forEach((chart) => (chart.open = !narrow.matches));
  narrow.onchange();
}

function connectControls() {
  byId("search").oninput = ({ target }) => filter({ q: target.value }, { typed: true });
  byId("search").onblur = () => (isTyping = false);
  for (const name of SELECTS) byId(name).onchange = ({ target }) => filter({ [name]: target.value });
  byId("fixable").onchange = ({ target }) => filter({ fixable: target.checked });
  byId("clear").onclick = clearFilters;
  byId("skip").onclick = () => focusFinding(firstIndex());
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  list.onclick = followLink;
  document.onkeydown = pressKey;
  window.onpopstate = followAddress;
}

nameModules();
fillPage();
connectControls();
followAddress();
