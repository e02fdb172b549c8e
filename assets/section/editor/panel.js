// The toolbar, the list of shapes, and the fields in which a shape is typed.

const HINTS = {
  select: "Drag a fault, a contact, a body or a well, and the isotherms follow. Click one to edit its vertices.",
  shape: "Drag a vertex to move it, or a small dot to insert one. Double-click a vertex to delete it.",
  shifted: " The blue line is the shape as drawn, before later faults shift it.",
  layer: "Click along the top of the new layer and double-click to finish, or drag to draw freehand.",
  body: "Click round the new body and double-click to finish, or drag to draw freehand.",
  fault: "Drag from one tip of the fault to the other, or click along it and double-click to finish.",
  well: "Click where the virtual well should stand. Its temperatures are under Virtual wells.",
};
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const inUnit = (metres, unit) => String(Number((metres * unit.scale).toPrecision(7)));
const pointText = (point, unit) => point.map(metres => inUnit(metres, unit)).join(", ");

function listenToPanel(editor) {
  const field = name => editor.find(`[name=${name}]`);
  const actions = {
    undo: () => editor.undo(),
    redo: () => editor.send({ command: "redo" }),
    zoomIn: () => editor.zoomBy(1.6),
    zoomOut: () => editor.zoomBy(1 / 1.6),
    fit: () => editor.zoomBy(0),
    earlier: () => editor.reorder(-1),
    later: () => editor.reorder(1),
    remove: () => editor.removeSelected(),
    apply: () => applyPoints(editor, field("points").value),
  };
  editor.root.onclick = ({ target: { dataset } }) => {
    if (dataset.tool) editor.useTool(dataset.tool);
    else if (dataset.action) actions[dataset.action]();
    else return;
    editor.root.focus({ preventScroll: true }); // a button that is now disabled would swallow the keys
  };
  field("shapes").onchange = ({ target }) => {
    const [list, index] = target.value.split(" ");
    const item = editor.drawing[list][index];
    editor.useTool("select"); // which may finish a sketch, and so renumber the shapes
    editor.selection = { list, index: editor.drawing[list].indexOf(item) };
    editor.refresh();
  };
  field("background").onchange = ({ target }) => editor.change(editor.drawing, { background: target.value });
  field("name").onchange = ({ target }) => editor.change(editor.selected, { name: target.value });
  field("rock").onchange = ({ target }) => {
    if (editor.selected) editor.change(editor.selected, { rock: target.value });
    else editor.nextRock[editor.tool] = target.value;
  };
  for (const [name, unit] of [["width_m", "smallUnit"], ["throw_m", "smallUnit"], ["x_m", "axisUnit"]]) {
    field(name).onchange = ({ target }) => {
      if (target.value === "") return editor.complain("That is not a number; the old value is kept.");
      editor.change(editor.selected, { [name]: tidy(target.valueAsNumber / editor.scene[unit].scale) });
    };
  }
}

function applyPoints(editor, text) {
  const unit = editor.scene.axisUnit;
  // A line that was not retyped keeps its exact value.
  const known = new Map(editor.selected?.points_m.map(point => [pointText(point, unit), point]));
  const points = [];
  for (const [index, line] of text.split("\n").map(each => each.trim()).entries()) {
    if (!line) continue;
    const words = line.split(/\s*[,;]\s*|\s+/);
    if (words.length !== 2 || !words.every(word => NUMBER.test(word) && Number.isFinite(word / unit.scale))) {
      return editor.complain(`Line ${index + 1} needs a distance and a depth, such as 4.5, 1.25.`);
    }
    points.push(known.get(line) ?? words.map(word => tidy(word / unit.scale)));
  }
  if (!editor.selected) editor.addShape(points);
  else if (editor.enough(editor.selected.kind, points)) editor.change(editor.selected, { points_m: points });
}

function paintPanel(editor) {
  const { scene, drawing, selection, selected, tool, root, find } = editor;
  const all = query => root.querySelectorAll(query);
  const fill = (name, options) => {
    const list = find(`[name=${name}]`);
    if (list.shownOptions === JSON.stringify(options)) return;
    list.shownOptions = JSON.stringify(options);
    list.replaceChildren(
      ...options.map(([value, text, colour]) => {
        const option = new Option(text, value);
        option.style.setProperty("--swatch", colour ?? "");
        return option;
      }),
    );
  };
  const subject = selected ? (selected.kind ?? "well") : tool in editor.nextRock ? "new" : "";
  const about = JSON.stringify([tool, selection?.list, selection?.index]);
  // Half-typed text is kept until the value under it changes, or Python has answered an edit.
  const show = (name, value) => {
    const input = find(`[name=${name}]`);
    const stamp = `${about} ${value} ${name === "points" || root.getRootNode().activeElement === input || scene.acknowledged}`;
    if (input.stamp !== stamp || input.tagName === "SELECT") input.value = value;
    input.stamp = stamp;
  };

  const colourOf = name => scene.rocks.find(rock => rock.name === name)?.colour;
  for (const name of ["rock", "background"]) fill(name, scene.rocks.map(rock => [rock.name, rock.label]));
  fill("shapes", [
    ...drawing.shapes.map((shape, index) => [`shapes ${index}`, shape.name, colourOf(shape.rock)]),
    ...drawing.wells.map((well, index) => [`wells ${index}`, well.name, "transparent"]),
  ]);
  show("shapes", selection ? `${selection.list} ${selection.index}` : "");
  show("background", drawing.background);
  show("name", selected?.name ?? "");
  show("rock", selected?.rock ?? editor.rockFor(tool));
  show("width_m", inUnit(selected?.width_m ?? 0, scene.smallUnit));
  show("throw_m", inUnit(selected?.throw_m ?? 0, scene.smallUnit));
  show("x_m", inUnit(selected?.x_m ?? 0, scene.axisUnit));
  show("points", (selected?.points_m ?? []).map(point => pointText(point, scene.axisUnit)).join("\n"));
  find("[name=name]").maxLength = scene.mostLetters;

  for (const part of all("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(subject);
  for (const unit of all(".axis-unit")) unit.textContent = scene.axisUnit.symbol;
  for (const unit of all(".small-unit")) unit.textContent = scene.smallUnit.symbol;
  for (const button of all("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  const place = selection?.list === "shapes" ? selection.index : NaN;
  const possible = {
    undo: scene.canUndo || editor.unanswered.length || editor.sketch.length,
    redo: scene.canRedo || editor.unanswered.length,
    earlier: place > 0,
    later: place < drawing.shapes.length - 1,
    remove: selected,
  };
  for (const [action, able] of Object.entries(possible)) find(`[data-action=${action}]`).disabled = !able;
  const shifted = selected?.kind !== "fault" && drawing.shapes.some((shape, index) => index > place && shape.throw_m);
  find(".hint").textContent = selected?.kind ? HINTS.shape + (shifted ? HINTS.shifted : "") : HINTS[tool];
  find(".canvas").classList.toggle("drawing", tool !== "select");
  root.classList.toggle("waiting", editor.unanswered.length > 0);
}
