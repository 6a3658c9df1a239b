// Health over time: step charts of what each run recorded, ending at the wiki as it is now.

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The least round number that is at least `value`, and whose half is round too.
function roundCeiling(value, least) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, least)));
  return [1, 2, 4, 6, 8, 10].map((step) => step * unit).find((top) => top >= Math.max(value, least));
}

function drawSeries(svg, points, series, x, y) {
  const steps = points.map((point, index) => index === 0
    ? `M${x(point.time)},${y(point[series.key])}`
    : `H${x(point.time)}V${y(point[series.key])}`).join("");
  const dots = points.slice(points.length > 40 ? -1 : 0).map((point) =>
    shape("circle", { cx: x(point.time), cy: y(point[series.key]), r: 2.5 },
      shape("title", {}, `${minuteOf(point.time)}: ${series.format(point[series.key])}`)));
  svg.append(shape("g", { class: series.tone },
    shape("path", { class: "area", d: `${steps}V${y(0)}H${x(points[0].time)}Z` }),
    shape("path", { class: "line", d: steps }), ...dots));
}

function chart(points, { series, least, format, height }, width) {
  const [first, last] = [points[0].time, points.at(-1).time];
  const most = points.reduce((most, point) => Math.max(most, ...series.map(({ key }) => point[key])), 0);
  const top = roundCeiling(most, least);
  const x = (time) => (last > first ? 50 + (width - 56) * (time - first) / (last - first) : width - 6);
  const y = (value) => 10 + (height - 32) * (1 - value / top);
  const when = last - first > 2 * DAY ? dayOf : minuteOf;
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" });

  svg.setAttribute("aria-label", series.map(({ key, format }) =>
    `from ${format(points[0][key])} to ${format(points.at(-1)[key])}`).join("; "));
  for (const value of [0, top / 2, top]) {
    svg.append(shape("line", { class: "rule", x1: 50, x2: width, y1: y(value), y2: y(value) }),
      shape("text", { x: 42, y: y(value) + 4, "text-anchor": "end" }, format(value)));
  }
  svg.append(shape("text", { x: 50, y: height - 5 }, when(first)),
    shape("text", { x: width, y: height - 5, "text-anchor": "end" }, "now"));
  for (const one of [...series].reverse()) drawSeries(svg, points, one, x, y);
  const caption = series.flatMap(({ key, tone, format }) =>
    [element(`span.dot.${tone}`), format(points.at(-1)[key])]);
  return element("figure", element("figcaption", ...caption), svg);
}

function drawCharts() {
  const holder = byId("charts");
  const points = data.health;
  if (points.length < 2) {
    holder.replaceChildren(element("p.empty", "This fills in as groom runs in this clone."));
    return;
  }
  const count = (key, noun, tone) => ({ key, tone, format: (value) => counted(value, noun) });
  const spent = { key: "spent", tone: "info", format: (value) => `${dollars(value)} spent` };
  const costs = points.at(-1).spent > 0;
  const charts = [
    { series: [count("errors", "error", "bad"), count("warnings", "warning", "old")],
      least: 2, format: number, height: costs ? 120 : 190 },
    { series: [count("pages", "page", "fresh")], least: 2, format: number, height: costs ? 85 : 140 },
    costs && { series: [spent], least: 0.02, format: dollars, height: 85 },
  ];
  holder.replaceChildren(
    ...charts.filter(Boolean).map((one) => chart(points, one, Math.max(200, holder.clientWidth - 36))));
}
