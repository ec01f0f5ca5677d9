// Showing the view that the address names, and the keys that change the address.

const main = document.querySelector("main");
const run = await loadRun().catch((error) => {
  main.textContent = `The data cannot be read. The file may be cut short, or the browser too old. (${error})`;
  throw error;
});

/** The first view: that of the first error, if there is one. */
const home = address(run.failure ? placeOfMessage(run.failure) : { view: "pipeline" });

function currentView() {
  const fields = new URLSearchParams((location.hash || home).slice(1));
  const number = (name) => Number.parseInt(fields.get(name));
  const unit = run.units[number("unit")];
  const last = unit ? stepsOf(unit).length - 1 : 0;
  const step = Math.max(Math.min(Number.isNaN(number("step")) ? 1 : number("step"), last), 0);
  return { unit, step, last, row: run.rows[number("pass")], query: fields.get("q") || undefined };
}

function filteredUnits() {
  const filter = byId("filter").value.toLowerCase();
  return run.units.filter((unit) => unit.title.toLowerCase().includes(filter));
}

function listUnits() {
  const units = filteredUnits();
  const item = (unit) => {
    const changes = unit.versions.filter((version) => version.row).length;
    const state = unit.hasFailed ? "failed" : unit.versions.at(-1)?.isErased && "erased";
    const title = `${unit.title}: ${counted(changes, "change")}`;
    const attributes = { id: `unit${unit.id}`, href: address({ unit: unit.id }), class: state, title };
    return html("a", attributes, html("span", {}, unit.title), html("small", {}, changes));
  };
  byId("units").replaceChildren();
  paged(byId("units"), units, item, Math.max(units.indexOf(currentView().unit), 0) + 300);
}

function markInList({ unit, row, query }) {
  if (unit && !byId(`unit${unit.id}`)) listUnits();
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  const chosen = unit ? byId(`unit${unit.id}`) : row || query ? null : byId("to-pipeline");
  chosen?.setAttribute("aria-current", "page");
  chosen?.scrollIntoView({ block: "nearest" });
}

let latestRequest = 0;

async function show() {
  const request = ++latestRequest;
  const isAbandoned = () => request !== latestRequest;
  const view = currentView();
  const { unit, step, row, query } = view;
  main.ariaBusy = "true";
  let content;
  if (unit) {
    content = await historyView(unit, step, query);
  } else if (query) {
    main.replaceChildren(html("h2", {}, "Searching…"));
    content = await searchView(run, query, isAbandoned);
  } else {
    const { paddingLeft } = getComputedStyle(main);
    content = row ? passView(run, row) : pipelineView(run, main.clientWidth - 2 * parseFloat(paddingLeft));
  }
  if (isAbandoned()) return;
  main.replaceChildren();
  fill(main, {}, [content]);
  markInList(view);
  main.querySelector(".steps [aria-current]")?.scrollIntoView({ block: "nearest" });
  main.scrollTop = 0;
  main.querySelector(".found")?.scrollIntoView({ block: "center" });
  byId("query").value = query ?? "";
  document.title = [unit?.title ?? row?.title ?? query, "Pass report"].filter(Boolean).join(" · ");
  main.ariaBusy = "false";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const { unit, step, last, query } = currentView();
  const toStep = (next) => {
    if (unit && next >= 0 && next <= last) location.hash = address({ unit: unit.id, step: next, q: query });
  };
  const toUnit = (distance) => {
    const units = filteredUnits();
    const next = units[units.indexOf(unit) + distance];
    if (next) location.hash = address({ unit: next.id });
  };
  const action = {
    ArrowLeft: unit && (() => toStep(step - 1)),
    ArrowRight: unit && (() => toStep(step + 1)),
    j: () => toUnit(1),
    k: () => toUnit(-1),
    p: () => (location.hash = address({ view: "pipeline" })),
    f: () => byId("filter").select(),
    "/": () => byId("query").select(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

byId("search").onsubmit = (event) => {
  event.preventDefault();
  byId("query").blur();
  location.hash = address({ q: byId("query").value });
};
byId("filter").oninput = listUnits;
byId("filter").onkeydown = (event) => {
  const [first] = filteredUnits();
  if (event.key !== "Enter" || !first) return;
  event.target.blur();
  location.hash = address({ unit: first.id });
};
addEventListener("keydown", onKey);
addEventListener("hashchange", show);
addEventListener("resize", () => main.querySelector("canvas") && !document.activeElement.matches("input") && show());

const passes = run.rows.filter((row) => row.isPass).length;
const totals = [counted(passes, "pass", "passes"), counted(run.units.length, "unit"), messageCounts(run.messages)];
byId("summary").textContent = totals.filter(Boolean).join(" · ");
if (run.failure) {
  Object.assign(byId("failure"), { hidden: false, href: home, textContent: `Failed: ${run.blame ?? run.failure.text}` });
}
listUnits();
await show();
