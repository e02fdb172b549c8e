// The editor's state. Python owns the section: each finished gesture sends it the whole drawing.

class Editor {
  tool = "select";
  selection = null; // {list: "shapes" or "wells", index, vertex}
  sketch = []; // the vertices of a shape that is being drawn
  drag = null;
  nextRock = { layer: "Shale", body: "Granite", fault: "Fault gouge" };
  unanswered = []; // sent again with each edit, because Streamlit passes on only the latest message
  serial = 0;

  constructor(root) {
    this.root = root;
    this.find = query => root.querySelector(query);
    listenToPointer(this);
    listenToKeys(this);
    listenToPanel(this);
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.arrange()));
    this.resizing.observe(this.find(".picture"));
  }

  get selected() {
    return this.selection && this.drawing[this.selection.list][this.selection.index];
  }

  receive(scene, setStateValue) {
    if (scene.id !== this.scene?.id) {
      Object.assign(this, { viewport: new Viewport(), selection: null, sketch: [], drag: null, unanswered: [] });
    }
    Object.assign(this, { scene, setStateValue });
    this.tracingImage = scene.tracing?.image ?? this.tracingImage;
    const bytes = scene.probe && Uint8Array.from(atob(scene.probe.values), letter => letter.charCodeAt(0));
    this.probe = bytes && new Float32Array(bytes.buffer);
    this.unanswered = this.unanswered.filter(edit => edit.serial > scene.acknowledged);
    this.viewport.arrange(scene, this.find(".picture").clientWidth);
    paintScene(this);
    this.adoptDrawing();
    paintView(this);
  }

  // Python's drawing replaces ours only once it holds all our edits, and never under the mouse.
  adoptDrawing() {
    if (!this.drag && !this.unanswered.length) this.drawing = structuredClone(this.scene.drawing);
    if (!this.selected) this.selection = null;
    else if (!this.selected.points_m?.[this.selection.vertex]) delete this.selection.vertex;
    this.refresh();
  }

  arrange() {
    this.viewport.arrange(this.scene, this.find(".picture").clientWidth);
    paintView(this);
  }

  refresh() {
    paintShapes(this);
    paintPanel(this);
  }

  send(edit) {
    this.serial = Math.max(this.serial, this.scene.acknowledged) + 1;
    this.unanswered.push({ ...edit, serial: this.serial });
    if (edit.command) this.selection = null; // its number may now be another shape's
    const image = this.tracingImage && this.scene.tracing?.digest;
    this.setStateValue("edits", { id: this.scene.id, edits: [...this.unanswered], image });
    this.complain("");
    this.refresh();
  }

  commit() {
    this.send({ drawing: structuredClone(this.drawing) });
  }

  change(item, values) {
    Object.assign(item, values);
    this.commit();
  }

  complain(sentence) {
    this.find(".problem").textContent = sentence;
  }

  // Only Escape throws a sketch away.
  useTool(tool) {
    if (this.sketch.length && tool === this.tool) return;
    if (this.sketch.length >= fewestVertices(this.tool)) this.finishSketch();
    Object.assign(this, { tool, sketch: [], selection: tool === "select" ? this.selection : null });
    this.complain("");
    this.refresh();
  }

  keepSketchOnLeaving = event => {
    const outside = !event.composedPath().includes(this.root);
    if (outside && this.sketch.length >= fewestVertices(this.tool)) this.finishSketch();
  };

  cancel() {
    if (!this.drag) this.selection = null;
    Object.assign(this, { drag: null, sketch: [] });
    this.drawing = structuredClone(this.unanswered.findLast(edit => edit.drawing)?.drawing ?? this.scene.drawing);
    this.useTool("select");
    this.adoptDrawing();
  }

  undo() {
    if (this.sketch.pop()) this.refresh();
    else this.send({ command: "undo" });
  }

  zoomBy(factor, pixel) {
    this.viewport.zoomBy(factor, pixel);
    paintView(this);
  }

  enough(kind, points) {
    const fewest = fewestVertices(kind);
    if (points.length < fewest) this.complain(`A ${kind} needs at least ${fewest} vertices.`);
    return points.length >= fewest;
  }

  rockFor(kind) {
    const { rocks } = this.scene;
    return (rocks.find(rock => rock.name === this.nextRock[kind]) ?? rocks[0]).name;
  }

  finishSketch() {
    this.addShape(this.sketch);
  }

  addShape(points) {
    const { tool: kind, drawing: { shapes }, scene } = this;
    if (!this.enough(kind, points)) return;
    const shape = { kind, name: unusedName(kind, shapes), rock: this.rockFor(kind), points_m: points };
    const unit = scene.smallUnit.scale;
    if (kind === "fault") Object.assign(shape, { width_m: tidy(roundStep((scene.depth * unit) / 100) / unit), throw_m: 0 });
    this.insert("shapes", kind === "layer" ? placeAmongLayers(shape, shapes) : shapes.length, shape);
  }

  addWell(x_m) {
    this.insert("wells", this.drawing.wells.length, { name: unusedName("well", this.drawing.wells), x_m });
  }

  insert(list, index, item) {
    this.drawing[list].splice(index, 0, item);
    Object.assign(this, { tool: "select", sketch: [], selection: { list, index } });
    this.commit();
  }

  removeVertex(vertex) {
    const points_m = this.selected.points_m.toSpliced(vertex, 1);
    if (!this.enough(this.selected.kind, points_m)) return;
    delete this.selection.vertex;
    this.change(this.selected, { points_m });
  }

  removeSelected() {
    if (!this.selected) return;
    this.drawing[this.selection.list].splice(this.selection.index, 1);
    this.selection = null;
    this.commit();
  }

  reorder(places) {
    const { shapes } = this.drawing;
    shapes.splice(this.selection.index + places, 0, ...shapes.splice(this.selection.index, 1));
    this.selection.index += places;
    this.commit();
  }
}

const fewestVertices = kind => (kind === "body" ? 3 : 2);

function unusedName(kind, items) {
  const named = number => `${kind[0].toUpperCase()}${kind.slice(1)} ${number}`;
  let number = 1;
  while (items.some(item => item.name === named(number))) number++;
  return named(number);
}

// A layer fills all that is below it, so it goes before the deeper layers or it would hide them.
function placeAmongLayers(layer, shapes) {
  const depth = ({ points_m }) => points_m.reduce((sum, point) => sum + point[1], 0) / points_m.length;
  const deeper = shapes.findIndex(shape => shape.kind === "layer" && depth(shape) > depth(layer));
  return deeper >= 0 ? deeper : shapes.findLastIndex(shape => shape.kind === "layer") + 1;
}

const editors = new WeakMap();

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".editor");
  if (!editors.has(root)) editors.set(root, new Editor(root));
  const editor = editors.get(root);
  editor.receive(data, setStateValue);
  document.addEventListener("pointerdown", editor.keepSketchOnLeaving, true);
  return () => {
    editor.resizing.disconnect();
    document.removeEventListener("pointerdown", editor.keepSketchOnLeaving, true);
  };
}
