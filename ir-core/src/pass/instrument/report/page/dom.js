// Building elements and addresses. A string is always a text node, never markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    // An object of styles is set key by key, so that no value can add another.
    else if (name === "style") Object.assign(node.style, value);
    else if (value || value === 0) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The address of a view, such as `#unit=3&step=2`. */
function address(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return `#${new URLSearchParams(given)}`;
}

const link = (fields, ...children) => html("a", { href: address(fields) }, children);

/** Fills `parent` with the first items, and a button for more, so that long lists open at once. */
function paged(parent, items, render, count = 200) {
  const show = (start) => {
    const end = start + count;
    fill(parent, {}, items.slice(start, end).map(render));
    if (end >= items.length) return;
    const onclick = ({ target }) => {
      target.remove();
      show(end);
    };
    parent.append(html("button", { onclick }, `Show more (${figure(items.length - end)} left)`));
  };
  show(0);
  return parent;
}

/** A table. A heading that starts with `>` is that of a column of figures. */
function table(headings, items, render) {
  const classOf = (column) => headings[column].startsWith(">") && "figure";
  const head = headings.map((text, column) => html("th", { class: classOf(column) }, text.replace(">", "")));
  const body = paged(html("tbody", {}), items, (item) => {
    const { cells, ...attributes } = render(item);
    return html("tr", attributes, cells.map((cell, column) => html("td", { class: classOf(column) }, cell)));
  });
  return html("div", { class: "wide" }, html("table", { class: "list" }, html("thead", {}, html("tr", {}, head)), body));
}

const numberFormat = new Intl.NumberFormat("en");
const figure = (number) => numberFormat.format(number);
const signed = (number) => (number > 0 ? "+" : number < 0 ? "−" : "") + figure(Math.abs(number));
const counted = (number, noun, plural = `${noun}s`) => `${figure(number)} ${number === 1 ? noun : plural}`;

function duration(microseconds) {
  if (microseconds < 1e3) return `${microseconds} µs`;
  return microseconds < 1e6 ? `${(microseconds / 1e3).toFixed(1)} ms` : `${(microseconds / 1e6).toFixed(2)} s`;
}

