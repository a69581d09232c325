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
    const options = names.map((name) => new Option(name.replace(/^(.*)\/(.*)$/s, "$2 in $1"), name));
    byId(facet).append(...options.sort((a, b) => (a.text.toLowerCase() < b.text.toLowerCase() ? -1 : 1)));
  }
  byId("summary").textContent = report.summary;
  byId("earlier").hidden = !report.earlier;
  byId("earlier").textContent = `Not listed: ${counted(report.earlier, "finding")} that stood before the change.`;
  byId("unsafe-label").hidden = !report.findings.some(({ unsafe }) => unsafe);
  byId("severities").hidden = !hasHints;
  byId("layout").classList.toggle("clean", !report.findings.length);
  const omissions = byId("omissions");
  omissions.hidden = !report.omissions.length;
  omissions.firstChild.textContent = `Skipped, or checked only in part (${report.omissions.length})`;
  omissions.ontoggle = () => (omissions.lastChild.textContent = report.omissions.join("\n"));
  narrow.onchange = () => document.querySelectorAll("aside details").forEach((chart) => (chart.open = !narrow.matches));
  narrow.onchange();
}

function connectControls() {
  byId("search").oninput = ({ target }) => filter({ q: target.value }, { control: target });
  // The arrows change a closed list at each key.
  for (const name of SELECTS) {
    byId(name).onchange = ({ target }) => filter({ [name]: target.value }, { control: target === keyedControl && target });
  }
  for (const name of CHECKBOXES) byId(name).onchange = ({ target }) => filter({ [name]: target.checked });
  byId("filters").addEventListener("focusout", () => (runningControl = null));
  document.onpointerdown = () => (keyedControl = null);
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
