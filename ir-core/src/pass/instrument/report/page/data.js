// Unpacking what `page.rs` wrote, and linking it up.

async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** The inverse of `delta.rs`. */
function applyDelta(before, [edits, shifts]) {
  const after = [];
  let line = 0;
  let shift = 0;
  const isNumber = (digits) => digits === "0" || (digits[0] !== "0" && digits.length <= 9);
  const move = (digits) => (isNumber(digits) ? Number(digits) + shifts[shift++] : digits);
  for (const [keep, drop, added] of edits) {
    for (const end = line + keep; line < end; line++) after.push(before[line].replace(/\d+/g, move));
    line += drop;
    for (const text of added) after.push(text);
  }
  return after;
}

let lastBlock = {};

/** The lines of each of a unit's versions. */
async function textsOf(unit) {
  if (lastBlock.number !== unit.block) lastBlock = { number: unit.block, deltas: unpack(`texts${unit.block}`) };
  let lines = [];
  return (await lastBlock.deltas)[unit.id].map((delta) => (lines = applyDelta(lines, delta)));
}

function* outwards(item) {
  for (; item; item = item.parent) yield item;
}

/** Links the rows, and lists them in the order of the pipeline. */
function linkRows(rows) {
  const top = { children: [], depth: -1 };
  const hues = new Map();
  rows.forEach((row, id) => {
    const parent = rows[row.parent];
    const isPass = row.options !== null;
    Object.assign(row, { id, parent, isPass, depth: (parent ?? top).depth + 1, children: [], messages: [] });
    // `changes` and `growth` include the rows inside; `ownGrowth` does not.
    Object.assign(row, { changes: new Map(), growth: 0, ownGrowth: 0, time: 0 });
    row.title = isPass ? row.name : `${row.name}(…)`;
    // The golden angle keeps any number of hues apart.
    if (isPass && !hues.has(row.name)) hues.set(row.name, 215 + hues.size * 137.5);
    row.color = `hsl(${hues.get(row.name)} 60% 55%)`;
    (parent ?? top).children.push(row);
  });
  const listed = (row) => [row, ...row.children.sort((a, b) => a.position - b.position).flatMap(listed)];
  const ordered = listed(top).slice(1);
  ordered.forEach((row, order) => (row.order = order));
  return ordered;
}

function linkUnit(unit, id, { rows, units, hasSizes }) {
  Object.assign(unit, { id, parent: units[unit.parent], messages: [] });
  let previous = 0;
  unit.versions = unit.versions.map(([cause, ownSize, lines], index) => {
    const size = hasSizes ? ownSize : lines;
    const version = { index, row: rows[cause], growth: size - previous, isErased: lines === 0 };
    previous = size;
    if (version.row) version.row.ownGrowth += version.growth;
    for (const row of outwards(version.row)) {
      row.growth += version.growth;
      if (!row.changes.has(unit)) row.changes.set(unit, { version, growth: 0 });
      row.changes.get(unit).growth += version.growth;
    }
    return version;
  });
}

/** Gives each unit a title, with a number where several have one name. */
function nameUnits(units) {
  const nameOf = (unit) => unit.label ?? unit.anchor;
  for (const [name, namesakes] of Map.groupBy(units, nameOf)) {
    namesakes.forEach((unit, index) => (unit.title = namesakes.length > 1 ? `${name} (${index + 1})` : name));
  }
}

/** A unit's versions, and between them the passes that left it alone but had something to say. */
function stepsOf(unit) {
  if (unit.steps) return unit.steps;
  unit.steps = unit.versions.map((version) => ({ version, row: version.row, isChange: true, messages: [] }));
  const changes = [...unit.steps];
  for (const message of unit.messages) {
    const next = changes[message.versions];
    const place = next ? unit.steps.indexOf(next) : unit.steps.length;
    let step = [next, unit.steps[place - 1]].find((it) => it && it.row === message.row);
    if (!step) {
      step = { version: unit.versions[message.versions - 1], row: message.row, messages: [] };
      unit.steps.splice(place, 0, step);
    }
    step.messages.push(message);
  }
  return unit.steps;
}

function placeOfVersion(unit, version) {
  return { unit: unit.id, step: stepsOf(unit).findIndex((step) => step.isChange && step.version === version) };
}

function placeOfMessage(message) {
  const { unit, row } = message;
  if (!unit) return row ? { pass: row.id } : { view: "pipeline" };
  return { unit: unit.id, step: stepsOf(unit).findIndex((step) => step.messages.includes(message)) };
}

async function loadRun() {
  const [run, times] = await Promise.all([unpack("index"), unpack("times")]);
  run.ordered = linkRows(run.rows);
  run.units.forEach((unit, id) => linkUnit(unit, id, run));
  nameUnits(run.units);
  run.measure = run.hasSizes ? "Size" : "Lines";
  run.messages = run.messages.map(([severity, text, row, unit, versions]) => {
    const message = { severity, text, row: run.rows[row], unit: run.units[unit], versions };
    for (const owner of [message.row, message.unit].filter(Boolean)) {
      owner.messages.push(message);
      owner.hasFailed ||= severity === "error";
    }
    return message;
  });
  run.failure = run.messages.find((message) => message.severity === "error");
  let start = 0;
  run.spans = times.map(([id, unit, worker, since, length]) => {
    const row = run.rows[id];
    for (const around of outwards(row)) {
      if (around !== row && around.isPass) break;
      around.time += length;
    }
    return { row, unit: run.units[unit], worker, start: (start += since), length };
  });
  return run;
}

