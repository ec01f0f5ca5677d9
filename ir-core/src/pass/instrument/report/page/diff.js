// Comparing two versions as a reader would: a value that only has a new number is the same value.
//
// Lines are matched without their values' names, and the closer the definitions of their operands
// agree, the better the match. A use has changed if its definition is not the match of the old one.

/** Each alternative is a kind of token. Values are spelt as in MLIR, LLVM, MIR, Cranelift or Wasm. */
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /(?<string>"(?:[^"\\]|\\.)*"?)/,
    /(?<value>[%^][\w$.-]+|\$[a-z]*\d+\b|\b(?:v|t|_|bb|block)\d+\b)/,
    /(?<symbol>@[\w$.-]+)/,
    /(?<number>\d[\w.]*)/,
    /(?<op>[a-zA-Z_]\w*(?:\.\w+)+)/,
    /(?<type>\b(?:[su]?i\d+|b?f\d+|index|memref|tensor|vector)\b|![\w.]+)/,
    /(?<word>\w+)/,
    /(?<space>\s+)/,
    /(?<mark>.)/,
  ].map((part) => part.source).join("|"),
  "gsu",
);
const KINDS = ["comment", "string", "value", "symbol", "number", "op", "type", "word", "space", "mark"];

/** The most pairs that are compared one by one. Longer stretches are cut at lines that match well. */
const MAX_CELLS = 1e6;

function tokenize(text) {
  const token = (match) => ({ text: match[0], kind: KINDS.find((_, group) => match[group + 1] !== undefined) });
  return Array.from(text.matchAll(TOKEN), token);
}

/** A word without the names in it. A comment may list a block's predecessors. */
function shapeOf({ kind, text }) {
  if (kind === "value") return "%";
  return kind === "comment" ? text.replace(/[%^][\w$.-]+/g, "%") : text;
}

/** Whether two values are known to match, or are both new to the comparison and may. */
function isSameValue(a, b) {
  if (a.definition.match || b.definition.match) return a.definition.match === b.definition;
  return a.definition === a || b.definition === b;
}

function matchValues(a, b) {
  a.definition.match = b.definition;
  b.definition.match = a.definition;
}

/** Splits lines into tokens, links each value to its definition, and gives each line its keys. */
function analyze(texts, intern) {
  const definitions = new Map();
  return texts.map((text, index) => {
    const tokens = tokenize(text);
    const words = tokens.filter((token) => token.kind !== "space");
    const line = { text, number: index + 1, tokens, words };
    const resultsEnd = words[0]?.kind === "value" ? words.findIndex((word) => word.text === "=") : -1;
    const operands = [];
    words.forEach((word, place) => {
      word.shape = shapeOf(word);
      if (word.kind !== "value") return;
      const next = words[place + 1];
      // Sibling regions reuse names. `%a: i32` declares one, but `%a : i32` uses it.
      const isArgument = word.text[0] === "%" && next?.text === ":" && text.includes(`${word.text}:`);
      const defines = place < resultsEnd || next?.text === "=" || isArgument || !definitions.has(word.text);
      if (defines) definitions.set(word.text, Object.assign(word, { line, place }));
      word.definition = definitions.get(word.text);
      if (word.definition.line !== line) operands.push(word.definition);
    });
    const shape = intern(words.map((word) => word.shape).join(" "));
    const over = (level) => intern(`${shape}:${operands.map((it) => `${it.line.keys[level]}.${it.place}`)}`);
    // The line alone; with its operands' lines; with theirs too; with all that it is computed from.
    line.keys = [shape, over(0), over(1), over(3)];
    line.head = words.slice(resultsEnd + 1).find((word) => word.kind !== "value")?.text;
    return line;
  });
}

function likeness(a, b) {
  if (a.keys[0] !== b.keys[0]) return a.head === b.head ? 1 : 0;
  return 4 + (a.keys[1] === b.keys[1]) + (a.keys[2] === b.keys[2]) + (a.keys[3] === b.keys[3]);
}

/** The pairs of items, in order, that have the highest score between them. */
function bestPairs(left, right, score) {
  const width = right.length + 1;
  const best = new Uint32Array((left.length + 1) * width);
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const cell = i * width + j;
      best[cell] = Math.max(best[cell + width + 1] + score(left[i], right[j]), best[cell + width], best[cell + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const cell = i * width + j;
    const gain = score(left[i], right[j]);
    if (gain > 0 && best[cell] === best[cell + width + 1] + gain) pairs.push([left[i++], right[j++]]);
    else if (best[cell] === best[cell + width]) i++;
    else j++;
  }
  return pairs;
}

/** Where to cut two long stretches: at the middle one of the lines that each has exactly once. */
function cutOf(left, right) {
  for (const level of [3, 2, 1, 0]) {
    const [lefts, rights] = [left, right].map((lines) => Map.groupBy(lines.keys(), (it) => lines[it].keys[level]));
    const unique = [...lefts].filter(([key, places]) => places.length === 1 && rights.get(key)?.length === 1);
    const cuts = unique.map(([key, [place]]) => [place, rights.get(key)[0]]);
    const isCentral = ([i]) => i > left.length / 8 && i < (left.length * 7) / 8;
    // A line that has moved far would be a poor cut, so take a usual distance.
    const central = cuts.filter(isCentral).sort(([a, b], [c, d]) => a - b - (c - d));
    if (central.length) return central[central.length >> 1];
  }
  return [left.length >> 1, right.length >> 1];
}

function matchLines(left, right) {
  const same = (a, b) => a && b && a.keys[3] === b.keys[3];
  let start = 0;
  while (same(left[start], right[start])) start++;
  const pairs = left.slice(0, start).map((line, index) => [line, right[index]]);
  left = left.slice(start);
  right = right.slice(start);
  if (left.length * right.length <= MAX_CELLS) return pairs.concat(bestPairs(left, right, likeness));
  const [i, j] = cutOf(left, right);
  return pairs.concat(matchLines(left.slice(0, i), right.slice(0, j)), matchLines(left.slice(i), right.slice(j)));
}

/** Marks the words in which two matched lines differ, and says whether there are any. */
function markWords(before, after) {
  const isSmall = before.words.length * after.words.length <= MAX_CELLS;
  const isSameShape = before.keys[0] === after.keys[0];
  const score = (a, b) => (a.shape !== b.shape ? 0 : a.kind === "value" && isSameValue(a, b) ? 3 : 2);
  const pairs = isSameShape || !isSmall
    ? before.words.slice(0, after.words.length).map((word, index) => [word, after.words[index]])
    : bestPairs(before.words, after.words, score);
  const words = before.words.concat(after.words);
  for (const word of words) word.isChanged = true;
  for (const [a, b] of pairs) {
    if (a.shape !== b.shape || (a.kind === "value" && !isSameValue(a, b))) continue;
    if (a.kind === "value") matchValues(a, b);
    a.isChanged = b.isChanged = false;
  }
  return words.some((word) => word.isChanged);
}

/** The rows of a side-by-side view: `{before, after, isChanged}`, where either side may be missing. */
function compare(oldTexts, newTexts) {
  const numbers = new Map();
  const intern = (key) => numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
  const left = analyze(oldTexts, intern);
  const right = analyze(newTexts, intern);
  const rows = [];
  let i = 0;
  let j = 0;
  const addUnmatched = (leftEnd, rightEnd) => {
    const isReplacement = leftEnd - i === rightEnd - j;
    while (i < leftEnd || j < rightEnd) {
      const before = i < leftEnd ? left[i++] : undefined;
      const after = j < rightEnd ? right[j++] : undefined;
      if (isReplacement) markWords(before, after);
      rows.push({ before, after, isChanged: true });
    }
  };
  const pairs = matchLines(left, right);
  matchMoved(left, right, pairs);
  for (const [before, after] of pairs) {
    addUnmatched(before.number - 1, after.number - 1);
    rows.push({ before: left[i++], after: right[j++], isChanged: markWords(before, after) });
  }
  addUnmatched(left.length, right.length);
  return rows;
}

/** Matches the values of lines that have only moved, so that their uses do not count as changed. */
function matchMoved(left, right, pairs) {
  const stayed = new Set(pairs.flat());
  const arrived = Map.groupBy(right.filter((line) => !stayed.has(line)), (line) => line.keys[1]);
  for (const line of left.filter((line) => !stayed.has(line))) {
    const moved = arrived.get(line.keys[1])?.shift();
    moved?.words.forEach((word, place) => {
      if (word.definition === word && line.words[place]?.definition) matchValues(line.words[place], word);
    });
  }
}

