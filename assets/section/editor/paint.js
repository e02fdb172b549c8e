// The scene and the drawing -> SVG. Users' text only ever goes into textContent.

const SVG = "http://www.w3.org/2000/svg";
const MOST_HANDLES = 400;

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function svg(tag, attributes, text = "") {
  return Object.assign(withAttributes(document.createElementNS(SVG, tag), attributes), { textContent: text });
}

function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const pathThrough = (points, closed) => `M${points.map(point => point.join(" ")).join("L")}${closed ? "Z" : ""}`;
const shortNumber = value => Number(value.toPrecision(6)).toLocaleString("en-US", { maximumFractionDigits: 6 });

// What Python computed. It is in metres, so zooming only changes a transform.
function paintScene(editor) {
  const { scene, find } = editor;
  const { field, arrows, isotherms = [] } = scene;
  const colourOf = name => scene.rocks.find(rock => rock.name === name).colour;
  const regions = scene.regions.map(({ rock, path }) => svg("path", { d: path, fill: colourOf(rock), "data-rock": rock }));
  find(".regions").replaceChildren(...regions);
  find(".contacts").replaceChildren(...scene.regions.map(({ path }) => svg("path", { d: path })));
  find(".isotherms").replaceChildren(
    ...isotherms.map(({ points, label }) => svg("path", { d: pathThrough(points), "data-level": label })),
  );
  find(".arrows").setAttribute("d", arrows?.path ?? "");
  paintImage(find(".field"), field?.image, { x: 0, y: 0, width: scene.width, height: scene.depth });
  paintImage(find(".tracing"), scene.tracing && editor.tracingImage, scene.tracing?.attributes);
  const onDark = scene.ink === "#ffffff";
  const inks = { "--ink": scene.ink, "--halo": onDark ? "#2b2b2b" : "#fdf8f4", "--arrow-ink": onDark ? "#9fdcff" : "#1f4e9c" };
  for (const [name, colour] of Object.entries(inks)) find(".canvas").style.setProperty(name, colour ?? "");
  find(".refusal").textContent = scene.refusals[0] ?? "";
  paintLegend(editor);
}

function paintImage(element, source, attributes) {
  element.style.display = source ? "" : "none";
  if (!source) return;
  withAttributes(element, attributes);
  if (element.getAttribute("href") !== source) element.setAttribute("href", source);
}

function paintLegend({ scene, find }) {
  const swatch = background => {
    const patch = html("i");
    patch.style.background = background;
    return patch;
  };
  const { field, arrows } = scene;
  const entries = [];
  if (field) {
    const ticks = [field.low, (field.low + field.high) / 2, field.high].map(value => html("small", shortNumber(value)));
    const bar = html("span", swatch(`linear-gradient(to right, ${field.stops.join()})`), ...ticks);
    bar.className = "bar";
    entries.push(html("span", field.label), bar);
  } else {
    const seen = scene.rocks.filter(rock => scene.regions.some(region => region.rock === rock.name));
    entries.push(...seen.map(rock => html("span", swatch(rock.colour), rock.label)));
  }
  find(".legend").replaceChildren(...entries, ...(arrows ? [html("span", `↑ ${arrows.label}`)] : []));
}

// Whatever depends on the zoom.
function paintView(editor) {
  const { viewport, find } = editor;
  const [[x, y], [width, height]] = [viewport.originPx, viewport.windowPx];
  find(".canvas").style.height = `${y + height + MARGIN.bottom}px`;
  withAttributes(find("#window rect"), { x, y, width, height });
  withAttributes(find("#margin rect"), { x: x - 8, y: 0, width: width + 16, height: y + height + 8 });
  const [across, down] = viewport.scale;
  find(".world").setAttribute("transform", `matrix(${across} 0 0 ${down} ${viewport.toPixel([0, 0]).join(" ")})`);
  find(".axes").replaceChildren(...axes(viewport));
  find(".labels").replaceChildren(...isothermLabels(editor));
  paintShapes(editor);
}

function axes(viewport) {
  const { axisUnit, stretch } = viewport.scene;
  const [[left, top], [width, height]] = [viewport.originPx, viewport.windowPx];
  const bottom = top + height;
  const ticks = axis => {
    const step = roundStep((50 / viewport.scale[axis]) * axisUnit.scale);
    const [from, span] = [viewport.corner[axis], viewport.span[axis]].map(metres => (metres * axisUnit.scale) / step);
    const first = Math.ceil(from - 1e-6) + 0;
    return Array.from({ length: Math.floor(from + span + 1e-6) - first + 1 }, (_, index) => {
      const metres = ((first + index) * step) / axisUnit.scale;
      return [viewport.toPixel([metres, metres])[axis], shortNumber((first + index) * step)];
    });
  };
  const [along, downward] = [ticks(0), ticks(1)];
  const marks = [...along.map(([x]) => `M${x} ${bottom}v5`), ...downward.map(([y]) => `M${left} ${y}h-5`)];
  const depthTitle = `Depth (${axisUnit.symbol})${stretch === 1 ? "" : `, stretched ${stretch} times`}`;
  return [
    svg("path", { d: `M${left} ${top}h${width}v${height}h${-width}Z${marks.join("")}` }),
    ...along.map(([x, text]) => svg("text", { x, y: bottom + 14 }, text)),
    ...downward.map(([y, text]) => svg("text", { x: left - 9, y, class: "depth" }, text)),
    svg("text", { x: left + width / 2, y: bottom + 31 }, `Distance (${axisUnit.symbol})`),
    svg("text", { transform: `translate(${left - 42} ${top + height / 2}) rotate(-90)` }, depthTitle),
  ];
}

// Where each isotherm crosses one of a few upright lines, unless that would crowd another label.
function isothermLabels({ scene, viewport }) {
  const taken = [];
  return (scene.isotherms ?? []).flatMap(({ points, label }) => {
    for (const share of [0.07, 0.93, 0.3, 0.7, 0.5]) {
      const x = viewport.corner[0] + share * viewport.span[0];
      const after = points.findIndex((point, index) => index && (point[0] - x) * (points[index - 1][0] - x) <= 0);
      if (after < 0) continue;
      const [[x0, z0], [x1, z1]] = [points[after - 1], points[after]];
      const place = [x, z0 + ((z1 - z0) * (x - x0)) / (x1 - x0 || 1)];
      const pixel = viewport.toPixel(place);
      const atEdge = Math.abs(pixel[1] - viewport.originPx[1] - viewport.windowPx[1] / 2) > viewport.windowPx[1] / 2 - 6;
      if (atEdge || taken.some(other => apart(other, pixel) < 13)) continue;
      taken.push(pixel);
      const width = 5.4 * label.length + 6;
      return [
        svg("rect", { x: pixel[0] - width / 2, y: pixel[1] - 6, width, height: 12, rx: 3 }),
        svg("text", { x: pixel[0], y: pixel[1] }, label),
      ];
    }
    return [];
  });
}

// What the mouse can take hold of. Later elements lie on top, and so win a click.
function paintShapes(editor) {
  const { drawing, viewport, selection, sketch, scene } = editor;
  const pixels = points => points.map(point => viewport.toPixel(point));
  const [insides, lines] = [[], []];
  const addLine = (list, index, d, kind) => {
    const selected = selection?.list === list && selection.index === index ? "selected" : "";
    const grip = { d, class: "grip", "data-list": list, "data-index": index };
    if (kind === "body") insides.push(svg("path", { ...grip, class: "grip inside" }));
    lines.push(svg("path", grip), svg("path", { d, class: `line ${kind} ${selected}` }));
  };
  drawing.shapes.forEach(({ kind, points_m }, index) =>
    addLine("shapes", index, pathThrough(pixels(points_m), kind === "body"), kind),
  );
  drawing.wells.forEach(({ name, x_m }, index) => {
    const ends = pixels([[x_m, viewport.corner[1]], [x_m, viewport.corner[1] + viewport.span[1]]]);
    addLine("wells", index, pathThrough(ends), "well");
    lines.push(svg("text", { x: ends[0][0], y: MARGIN.top - 11 }, name));
  });
  const shape = editor.selected?.points_m && editor.selected;
  if (shape && (shape.kind === "layer" || shape.throw_m)) {
    lines.push(...continuations(shape, scene).map(ends => svg("path", { d: pathThrough(pixels(ends)), class: "line beyond" })));
  }
  if (shape) lines.push(...handles(shape, editor));
  if (sketch.length) {
    const d = pathThrough(pixels([...sketch, editor.pointerPlace ?? sketch.at(-1)]), editor.tool === "body");
    lines.push(svg("path", { d, class: "line selected" }), ...pixels(sketch).map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })));
  }
  editor.find(".shapes").replaceChildren(...insides, ...lines);
}

// A layer runs on level to the edges, and a fault's throw goes on beyond its tips.
function continuations({ kind, points_m }, { width, depth }) {
  const ends = [points_m[0], points_m.at(-1)];
  return ends.map(([x, z], end) => {
    const [otherX, otherZ] = ends[1 - end];
    if (kind === "layer") return [[x, z], [x < otherX ? 0 : width, z]];
    const edge = z < otherZ ? 0 : depth;
    return [[x, z], z === otherZ ? [x, z] : [x + ((edge - z) * (x - otherX)) / (z - otherZ), edge]];
  });
}

function handles({ kind, points_m }, { viewport, selection }) {
  const corners = points_m.map(point => viewport.toPixel(point));
  const onView = corners.map((_, index) => index).filter(index => apartFromWindow(corners[index], viewport) < 9);
  if (onView.length > MOST_HANDLES) return [];
  const middles = corners.flatMap((from, index) => {
    const to = corners[kind === "body" ? (index + 1) % corners.length : index + 1];
    if (!to || apart(from, to) < 26) return [];
    const [cx, cy] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return [svg("circle", { cx, cy, r: 4, class: "insert", "data-insert": index + 1 })];
  });
  const vertices = onView.map(index => {
    const [cx, cy] = corners[index];
    return svg("circle", { cx, cy, r: 5.5, class: index === selection.vertex ? "chosen" : "", "data-vertex": index });
  });
  return [...middles, ...vertices];
}

function apartFromWindow(pixel, { originPx, windowPx }) {
  return apart(pixel, pixel.map((value, axis) => clamp(value, originPx[axis], originPx[axis] + windowPx[axis])));
}

function readout({ scene, viewport, probe, find }, pixel) {
  const place = viewport.toPlace(pixel);
  if (!viewport.shows(place)) return "";
  const { scale, symbol } = scene.axisUnit;
  const decimals = Math.max(0, Math.ceil(Math.log10(viewport.scale[1] / scale)));
  const [x, z] = place.map(metres => `${(metres * scale).toFixed(decimals)} ${symbol}`);
  const region = [...find(".regions").children].find(path => path.isPointInFill(new DOMPoint(...place)));
  const parts = [x, `${z} deep`];
  if (probe) {
    const { side, unit } = scene.probe;
    const [column, row] = place.map((metres, axis) => Math.min((metres / viewport.size[axis]) * (side - 1), side - 1.000001));
    const first = Math.floor(row) * side + Math.floor(column);
    const along = start => probe[start] + (probe[start + 1] - probe[start]) * (column % 1);
    parts.push(`${Math.round(along(first) + (along(first + side) - along(first)) * (row % 1))} ${unit}`);
  }
  return [...parts, ...(region ? [region.dataset.rock] : [])].join(" · ");
}
