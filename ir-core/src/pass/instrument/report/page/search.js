// Which pass brought a text into each unit, and which removed it.

/** Each stretch of a unit's versions that have the text: `{unit, brought, removed}`. */
async function findText(run, query, isAbandoned) {
  const stretches = [];
  for (const unit of run.units) {
    if (isAbandoned()) break;
    let open;
    (await textsOf(unit)).forEach((lines, index) => {
      const has = lines.some((line) => line.includes(query));
      if (has && !open) stretches.push((open = { unit, brought: unit.versions[index] }));
      if (!has && open) {
        open.removed = unit.versions[index];
        open = undefined;
      }
    });
  }
  return stretches;
}

async function searchView(run, query, isAbandoned) {
  const stretches = await findText(run, query, isAbandoned);
  const heading = html("h2", {}, `Search for “${query}”`);
  if (!stretches.length) return [heading, html("p", { id: "verdict" }, "No version of any unit has this text.")];
  const order = (version) => version.row?.order ?? -1;
  const to = (unit, version) => link({ ...placeOfVersion(unit, version), q: query }, version.row?.title ?? "the input");
  stretches.sort((a, b) => order(a.brought) - order(b.brought));
  const [first] = stretches;
  const remaining = stretches.filter((stretch) => !stretch.removed);
  const last = !remaining.length && stretches.reduce((a, b) => (order(b.removed) > order(a.removed) ? b : a));
  const end = last
    ? ["Last removed by ", to(last.unit, last.removed), "."]
    : `Still in ${counted(remaining.length, "unit")} at the end.`;
  return [
    heading,
    html("p", { id: "verdict" }, "First brought by ", to(first.unit, first.brought), ". ", end),
    table(["Unit", "Brought by", "Removed by"], stretches, ({ unit, brought, removed }) => ({
      cells: [unit.title, to(unit, brought), removed ? to(unit, removed) : "still there"],
    })),
  ];
}

