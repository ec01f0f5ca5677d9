// One unit: the passes that changed it, and before and after of the chosen one.

/** Unchanged lines that stay in sight on each side of a change. */
const CONTEXT = 6;

/** Lines that are drawn at once. */
const LINES_AT_ONCE = 1500;

/** A longer line, such as a large constant, is drawn without colours or marks. */
const MAX_TOKENS = 2000;

function sideOf(line, side, query) {
  if (!line) return [html("i", { class: `${side} absent` }), html("code", { class: `${side} absent` })];
  const draw = ({ text, kind, isChanged }) => {
    const isPlain = kind === "word" || kind === "space" || kind === "mark";
    const token = isPlain ? text : html("span", { class: kind }, text);
    return isChanged ? html("mark", {}, token) : token;
  };
  const tokens = line.tokens.length > MAX_TOKENS ? line.text : line.tokens.map(draw);
  const found = query && line.text.includes(query) ? " found" : "";
  return [html("i", { class: side }, line.number), html("code", { class: side + found }, tokens)];
}

function listing(lines, query) {
  const draw = (text, index) => {
    const line = { text, number: index + 1, tokens: tokenize(text) };
    return html("div", { class: "line" }, sideOf(line, "after", query));
  };
  const found = query ? lines.findIndex((line) => line.includes(query)) : 0;
  const count = Math.max(LINES_AT_ONCE, found + CONTEXT);
  return paged(html("div", { class: "diff single" }), [...lines.keys()], (index) => draw(lines[index], index), count);
}

function sideBySide(before, after, title, query) {
  const rows = compare(before, after);
  // Only names differ, so they are the change.
  if (!rows.some((row) => row.isChanged)) {
    for (const row of rows) row.isChanged = row.before.text !== row.after.text;
  }
  const isFound = (row) => query && [row.before, row.after].some((line) => line?.text.includes(query));
  const isShown = rows.map(() => false);
  rows.forEach((row, index) => {
    if (row.isChanged || isFound(row)) isShown.fill(true, Math.max(index - CONTEXT, 0), index + CONTEXT + 1);
  });
  const draw = ({ before, after, isChanged }) =>
    html("div", { class: isChanged ? "line changed" : "line" }, sideOf(before, "before", query), sideOf(after, "after", query));
  const fold = (hidden) => {
    const onclick = ({ target }) => target.replaceWith(paged(html("div", {}), hidden, draw, LINES_AT_ONCE));
    return html("button", { onclick }, counted(hidden.length, "unchanged line"));
  };
  const parts = [];
  rows.forEach((row, index) => {
    if (isShown[index]) parts.push(row);
    else if (Array.isArray(parts.at(-1))) parts.at(-1).push(row);
    else parts.push([row]);
  });
  const drawPart = (part) => (!Array.isArray(part) ? draw(part) : part.length > 3 ? fold(part) : part.map(draw));
  const sides = html("div", { class: "sides" }, html("span", {}, "Before"), html("span", {}, `After ${title}`));
  return paged(html("div", { class: "diff" }, sides), parts, drawPart, LINES_AT_ONCE);
}

function describeStep({ row, version, isChange }) {
  if (!row) return "As it came in.";
  const path = [...outwards(row)].reverse().map((it) => link({ pass: it.id }, it.name));
  const deed = !isChange ? "left it as it was" : version.isErased ? "erased it" : version.index ? "changed it" : "made it";
  return [path.map((it, index) => [index > 0 && " › ", it]), ` ${deed}.`];
}

async function historyView(unit, index, query) {
  const steps = stepsOf(unit);
  const step = steps[index];
  const heading = html("h2", {}, unit.title, " ", html("small", {}, unit.anchor));
  if (!step) return heading;
  const texts = await textsOf(unit);
  const after = texts[step.version?.index] ?? [];
  const before = texts[step.version?.index - 1] ?? [];
  const chips = steps.map(({ row, version, isChange, messages }, number) => {
    const attributes = {
      href: address({ unit: unit.id, step: number, q: query }),
      class: messages.some((message) => message.severity === "error") && "failed",
      "aria-current": number === index && "step",
    };
    const growth = row && isChange && (version.isErased ? "erased" : version.growth && signed(version.growth));
    const notes = [growth, messageCounts(messages)].filter(Boolean).join(", ");
    return html("a", attributes, row?.title ?? "input", notes && [" ", html("small", {}, notes)]);
  });
  return [
    heading,
    html("div", { class: "steps" }, chips),
    html("p", { class: "hint" }, describeStep(step), " Keys: ← → for steps, j k for units."),
    step.messages.length > 0 && messageList(step.messages, { saysWhere: false }),
    step.isChange && step.row ? sideBySide(before, after, step.row.title, query) : listing(after, query),
  ];
}

