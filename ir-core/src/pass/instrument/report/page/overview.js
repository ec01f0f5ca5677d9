// The pipeline as a tree, its plots, and the view of one pass.

const swatch = (row) => html("span", { class: "swatch", style: { background: row.color } });

function messageList(messages, { saysWhere }) {
  return paged(html("div", { class: "messages" }), messages, (message) => {
    const where = [message.row?.title, message.unit?.title].filter(Boolean).join(" on ");
    const place = saysWhere && where && [link(placeOfMessage(message), where), "  "];
    return html("p", { class: `message ${message.severity}` }, place, message.text);
  });
}

function messageCounts(messages) {
  const kinds = [...Map.groupBy(messages, (message) => message.severity)];
  return kinds.map(([severity, all]) => counted(all.length, severity)).join(", ");
}

function pipelineTable(run, rows) {
  const headings = ["Pass", ">Time", ">Runs", ">Units changed", `>${run.measure}`, "Statistics", "Messages"];
  return table(headings, rows, (row) => {
    const name = [link({ pass: row.id }, row.isPass && swatch(row), row.title), row.options && html("small", {}, row.options)];
    const statistic = ([name, value, title]) => [html("span", { class: "statistic", title }, `${figure(value)} ${name}`), " "];
    const cells = [
      html("div", { style: { marginLeft: `${(row.depth - rows[0].depth) * 16}px`, minWidth: "24ch" } }, name),
      duration(row.time),
      figure(row.runs),
      figure(row.changes.size),
      signed(row.growth),
      row.statistics.map(statistic),
      row.messages.length > 0 && link({ pass: row.id }, messageCounts(row.messages)),
    ];
    return { cells, class: row.hasFailed && "failed" };
  });
}

function sizePlot(run, width) {
  const inputs = run.units.map((unit) => unit.versions[0]).filter((version) => version && !version.row);
  let size = inputs.reduce((sum, version) => sum + version.growth, 0);
  const points = [{ size }];
  for (const row of run.ordered.filter((row) => row.isPass || row.ownGrowth)) {
    points.push({ row, size: (size += row.ownGrowth) });
  }
  const largest = points.reduce((most, point) => Math.max(most, point.size), 1);
  const gap = (width - 100) / Math.max(points.length - 1, 1);
  const x = (index) => 50 + index * gap;
  const y = (size) => 120 - (size / largest) * 98;
  const label = (text, x, y) => svg("text", { x, y, "text-anchor": "middle" }, text);
  const letters = Math.min(Math.floor(gap / 7), 16);
  const dots = points.map(({ row, size }, index) => {
    const name = row?.title ?? "input";
    const isEnd = index === 0 || index === points.length - 1;
    return svg("a", { href: row && address({ pass: row.id }) },
      svg("title", {}, `${name}: ${figure(size)}`),
      svg("circle", { cx: x(index), cy: y(size), r: 4, fill: row?.color ?? "gray" }),
      (letters > 5 || isEnd) && label(figure(size), x(index), y(size) - 9),
      letters > 3 && label(name.length > letters ? `${name.slice(0, letters - 1)}…` : name, x(index), 136));
  });
  return svg("svg", { viewBox: `0 0 ${width} 142`, role: "img", "aria-label": "Size along the pipeline" },
    svg("line", { x1: 0, x2: width, y1: y(0), y2: y(0) }),
    svg("polyline", { points: points.map(({ size }, index) => `${x(index)},${y(size)}`).join(" ") }),
    dots);
}

/** A lane for each thread. It is a canvas, since there may be a million executions. */
function timeline(run, width) {
  const LANE = 22;
  const MARGIN = 70;
  const spans = run.spans.toSorted((a, b) => a.row.depth - b.row.depth);
  const workers = [...new Set(spans.map((span) => span.worker))].sort((a, b) => a - b);
  const first = spans.reduce((least, span) => Math.min(least, span.start), 0);
  const total = spans.reduce((most, span) => Math.max(most, span.start + span.length - first), 1);
  const scale = (width - MARGIN) / total;
  const left = (span) => MARGIN + (span.start - first) * scale;
  const length = (span) => Math.max(span.length * scale, 0.5);
  const spanAt = ({ offsetX, offsetY }) => {
    const worker = workers[Math.floor(offsetY / LANE)];
    return spans.findLast((it) => it.worker === worker && offsetX >= left(it) - 1 && offsetX <= left(it) + length(it));
  };
  const onmousemove = (event) => {
    const span = spanAt(event);
    canvas.title = span ? `${span.row.title} on ${span.unit?.title}: ${duration(span.length)}` : "";
  };
  const onclick = (event) => {
    const { row, unit } = spanAt(event) ?? {};
    const change = row?.changes.get(unit);
    if (row) location.hash = address(change ? placeOfVersion(unit, change.version) : { pass: row.id });
  };
  const height = (workers.length + 1) * LANE;
  const size = { width: width * devicePixelRatio, height: height * devicePixelRatio };
  const canvas = html("canvas", { ...size, role: "img", "aria-label": "Passes on each thread", onmousemove, onclick });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const span of spans) {
    pen.fillStyle = span.row.color;
    pen.fillRect(left(span), workers.indexOf(span.worker) * LANE, length(span), LANE - 4);
  }
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = "#7b8593";
  workers.forEach((worker, lane) => pen.fillText(worker ? `worker ${worker}` : "caller", 0, lane * LANE + 13));
  pen.fillText("0", MARGIN, height - 10);
  pen.textAlign = "right";
  pen.fillText(duration(total), width, height - 10);
  return canvas;
}

function pipelineView(run, width) {
  const messages = run.messages.filter((message) => message.severity !== "remark");
  const said = messages.length > 0 && [html("h2", {}, "Diagnostics"), messageList(messages, { saysWhere: true })];
  if (!run.spans.length) return [html("h2", {}, "No pass ran"), said];
  return [
    html("h2", {}, "Pipeline"),
    pipelineTable(run, run.ordered),
    said,
    html("h2", {}, `${run.measure} along the pipeline`),
    sizePlot(run, width),
    html("h2", {}, "Threads"),
    timeline(run, width),
  ];
}

function passView(run, row) {
  const inside = run.ordered.filter((it) => [...outwards(it)].includes(row));
  const changes = [...row.changes].sort(([, a], [, b]) => Math.abs(b.growth) - Math.abs(a.growth));
  return [
    html("h2", {}, row.title),
    pipelineTable(run, inside),
    row.messages.length > 0 && [html("h2", {}, messageCounts(row.messages)), messageList(row.messages, { saysWhere: true })],
    html("h2", {}, `${counted(changes.length, "unit")} changed`),
    changes.length > 0 && table(["Unit", `>${run.measure}`], changes, ([unit, { version, growth }]) => ({
      cells: [link(placeOfVersion(unit, version), unit.title), signed(growth)],
    })),
  ];
}

