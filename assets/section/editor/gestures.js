// The mouse and the keyboard. A drag is a pair of functions: `move` while it lasts, `end` at release.

const DRAG_PX = 4;
const FREEHAND_PX = 24;
const DOUBLE_CLICK_MS = 400;
const TOOL_KEYS = { v: "select", l: "layer", b: "body", f: "fault", w: "well" };

function listenToPointer(editor) {
  const canvas = editor.find(".canvas");
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const snapping = event => editor.find("[name=snap]").checked && !event.altKey;

  canvas.onpointerdown = event => {
    if (event.button === 2) return;
    editor.root.focus({ preventScroll: true }); // first, so that a field being typed in is saved
    const start = pixelOf(event);
    const begin = event.button === 1 ? pan : editor.tool === "select" ? grab : editor.tool === "well" ? placeWell : draw;
    editor.drag = { start, moved: false, ...begin(editor, start, snapping(event), event) };
    canvas.setPointerCapture(event.pointerId);
    editor.refresh();
  };
  canvas.onpointermove = event => {
    const { drag } = editor;
    const pixel = pixelOf(event);
    editor.find(".readout").textContent = readout(editor, pixel);
    if (drag && (drag.moved ||= apart(pixel, drag.start) > DRAG_PX)) drag.move?.(pixel, snapping(event), event);
    if (editor.sketch.length) editor.pointerPlace = editor.viewport.placeAt(pixel, snapping(event), magnets(editor));
    if (drag?.moved || editor.sketch.length) paintShapes(editor);
  };
  canvas.onpointerup = event => {
    const { drag } = editor;
    editor.drag = null;
    drag?.end?.(drag.moved, pixelOf(event), snapping(event));
    editor.adoptDrawing();
  };
  canvas.onpointercancel = () => editor.cancel();
  canvas.onpointerleave = () => (editor.find(".readout").textContent = "");
  canvas.oncontextmenu = event => {
    const { vertex } = event.target.dataset;
    if (vertex === undefined) return;
    event.preventDefault();
    editor.removeVertex(Number(vertex));
  };
  canvas.onwheel = event => {
    if (!event.ctrlKey && !event.metaKey) return; // a plain wheel scrolls the page
    event.preventDefault();
    editor.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 120), pixelOf(event));
  };
}

function magnets({ drawing, selected }) {
  return drawing.shapes.filter(shape => shape !== selected).flatMap(shape => shape.points_m);
}

function pan(editor, start) {
  const { viewport } = editor;
  const corner = viewport.corner;
  return {
    move(pixel) {
      viewport.panTo(corner.map((value, axis) => value - (pixel[axis] - start[axis]) / viewport.scale[axis]));
      paintView(editor);
    },
  };
}

function grab(editor, start, snapping, { target, timeStamp }) {
  const { vertex, insert, list, index, rock } = target.dataset;
  const end = moved => moved && editor.commit();
  if (vertex !== undefined) {
    const again = editor.selection.vertex === Number(vertex) && timeStamp - editor.vertexClickMs < DOUBLE_CLICK_MS;
    editor.selection.vertex = Number(vertex);
    return {
      move: vertexMover(editor),
      end(moved) {
        editor.vertexClickMs = moved ? -Infinity : timeStamp;
        if (moved) editor.commit();
        else if (again) editor.removeVertex(Number(vertex));
      },
    };
  }
  if (insert !== undefined) {
    const points = editor.selected.points_m;
    const [from, to] = [points[insert - 1], points[insert % points.length]];
    points.splice(Number(insert), 0, from.map((value, axis) => tidy((value + to[axis]) / 2)));
    editor.selection.vertex = Number(insert);
    return { move: vertexMover(editor), end: () => editor.commit() };
  }
  if (list === undefined) {
    return { ...pan(editor, start), end: moved => moved || (editor.selection = shapeMadeOf(editor, rock, start)) };
  }
  editor.selection = { list, index: Number(index) };
  if (list === "shapes") return { move: shapeMover(editor, start), end };
  return { move: (pixel, snap) => (editor.selected.x_m = editor.viewport.placeAt(pixel, snap)[0]), end };
}

// A click on rock selects its shape, which a fault may have carried away from where it was drawn.
function shapeMadeOf({ drawing, viewport }, rock, pixel) {
  const depth = viewport.toPlace(pixel)[1];
  const startsAbove = shape => shape.rock === rock && shape.points_m.some(point => point[1] <= depth);
  const above = drawing.shapes.findLastIndex(startsAbove);
  const index = above >= 0 ? above : drawing.shapes.findIndex(shape => shape.rock === rock);
  return index >= 0 ? { list: "shapes", index } : null;
}

function vertexMover(editor) {
  return (pixel, snapping) => {
    editor.selected.points_m[editor.selection.vertex] = editor.viewport.placeAt(pixel, snapping, magnets(editor));
  };
}

// The shape stays inside the section, so one that spans it slides along its edges.
function shapeMover({ selected, viewport }, start) {
  const points = selected.points_m;
  return (pixel, snapping, { shiftKey }) => {
    const pulled = pixel.map((value, axis) => value - start[axis]);
    if (shiftKey) pulled[Math.abs(pulled[0]) < Math.abs(pulled[1]) ? 0 : 1] = 0;
    const shift = pulled.map((pixels, axis) => {
      const values = points.map(point => point[axis]);
      const [back, forth] = [-Math.min(...values), viewport.size[axis] - Math.max(...values)];
      const held = snapping && (back === 0 || forth === 0) && Math.abs(pixels) < SNAP_PX;
      const wanted = held ? 0 : viewport.rounded(pixels / viewport.scale[axis], axis, snapping);
      return clamp(wanted, Math.min(back, 0), Math.max(forth, 0));
    });
    selected.points_m = points.map(point => point.map((value, axis) => tidy(value + shift[axis])));
  };
}

function placeWell(editor) {
  return { end: (_, pixel, snapping) => editor.addWell(editor.viewport.placeAt(pixel, snapping)[0]) };
}

// Clicks add vertices. A drag from the start draws the whole shape: straight for a fault, else freehand.
function draw(editor, start, snapping) {
  const { sketch, viewport, tool } = editor;
  const near = (place, reachPx, pixel = start) => apart(viewport.toPixel(place), pixel) < reachPx;
  const add = (pixel, snap) => {
    const place = viewport.placeAt(pixel, snap, magnets(editor));
    if (!sketch.length || apart(place, sketch.at(-1))) sketch.push(place);
    editor.pointerPlace = place;
    editor.lastClickPx = pixel;
  };
  const repeated = sketch.length && (apart(editor.lastClickPx, start) < DRAG_PX || near(sketch.at(-1), SNAP_PX));
  const closes = tool === "body" && sketch.length > 2 && near(sketch[0], SNAP_PX);
  if (repeated || closes) return { end: () => editor.finishSketch() };
  add(start, snapping);
  if (sketch.length > 1) return {};
  return {
    move: (pixel, snap) => tool === "fault" || near(sketch.at(-1), FREEHAND_PX, pixel) || add(pixel, snap),
    end(_, pixel, snap) {
      if (sketch.length === 1 && apart(pixel, start) < FREEHAND_PX) return; // an unsteady click
      if (tool !== "body" || !near(sketch[0], FREEHAND_PX, pixel)) add(pixel, snap);
      editor.finishSketch();
    },
  };
}

function listenToKeys(editor) {
  editor.root.onkeydown = event => {
    event.stopPropagation(); // Streamlit has one-letter shortcuts of its own
    const key = event.key.toLowerCase();
    if (key === "escape") return editor.cancel();
    if (editor.drag || event.target.matches("input:not([type=checkbox]), textarea, select:not([size])")) return;
    const command = event.ctrlKey || event.metaKey;
    if (command && key === "z" && !event.shiftKey) editor.undo();
    else if (command && (key === "z" || key === "y")) editor.send({ command: "redo" });
    else if (key === "enter" && editor.sketch.length) editor.finishSketch();
    else if (key === "delete" || key === "backspace") {
      if (editor.sketch.length) editor.sketch.pop();
      else if (editor.selection?.vertex !== undefined) editor.removeVertex(editor.selection.vertex);
      else editor.removeSelected();
    } else if (!command && TOOL_KEYS[key]) editor.useTool(TOOL_KEYS[key]);
    else return;
    event.preventDefault();
    editor.refresh();
  };
}
