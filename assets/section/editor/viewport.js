// Metres <-> pixels, zooming and snapping. The editor's scripts are joined into one module.

const MARGIN = { left: 50, right: 14, top: 22, bottom: 40 };
const LEAST_ROOM_PX = 480; // downward
const AROUND_PX = 400; // the page above and below the section
const MOST_ZOOM = 200;
const SNAP_PX = 8;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const tidy = value => Number(value.toPrecision(9));

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find(factor => power * factor >= least);
}

class Viewport {
  zoom = 1;
  corner = [0, 0]; // the place at the top left of the window

  arrange(scene, widthPx) {
    this.scene = scene;
    this.size = [scene.width, scene.depth];
    const roomPx = Math.max(widthPx - MARGIN.left - MARGIN.right, 100);
    const tallestPx = Math.max(LEAST_ROOM_PX, window.innerHeight - AROUND_PX);
    this.fitScale = Math.min(roomPx / scene.width, tallestPx / (scene.depth * scene.stretch));
    const fullPx = scene.width * this.fitScale;
    this.windowPx = [Math.min(roomPx, fullPx * this.zoom), scene.depth * scene.stretch * this.fitScale];
    this.originPx = [MARGIN.left + (roomPx - this.windowPx[0]) / 2, MARGIN.top];
    this.scale = [this.fitScale * this.zoom, this.fitScale * this.zoom * scene.stretch];
    this.widthPx = widthPx;
    this.panTo(this.corner);
  }

  get span() {
    return this.windowPx.map((pixels, axis) => pixels / this.scale[axis]);
  }

  panTo(corner) {
    this.corner = corner.map((value, axis) => clamp(value, 0, Math.max(this.size[axis] - this.span[axis], 0)));
  }

  zoomBy(factor, pixel = this.originPx.map((start, axis) => start + this.windowPx[axis] / 2)) {
    const fixed = this.toPlace(pixel);
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    this.arrange(this.scene, this.widthPx);
    this.panTo(fixed.map((value, axis) => value - (pixel[axis] - this.originPx[axis]) / this.scale[axis]));
  }

  toPixel(place) {
    return place.map((value, axis) => this.originPx[axis] + (value - this.corner[axis]) * this.scale[axis]);
  }

  toPlace(pixel) {
    return pixel.map((value, axis) => this.corner[axis] + (value - this.originPx[axis]) / this.scale[axis]);
  }

  shows(place) {
    return place.every((value, axis) => value >= this.corner[axis] && value <= this.corner[axis] + this.span[axis]);
  }

  // To a round number in the unit shown, about as fine as the eye can place it.
  rounded(metres, axis, snapping) {
    const unit = this.scene.axisUnit.scale;
    const step = roundStep(((snapping ? 2.5 : 0.2) / this.scale[axis]) * unit) / unit;
    return tidy(Math.round(metres / step) * step);
  }

  // The place for a vertex under the pointer: always inside the section.
  placeAt(pixel, snapping, magnets = []) {
    const magnet = snapping && magnets.find(place => apart(this.toPixel(place), pixel) < SNAP_PX);
    if (magnet) return [...magnet];
    return this.toPlace(pixel).map((value, axis) => {
      const reach = snapping ? SNAP_PX / this.scale[axis] : 0;
      if (value < reach) return 0;
      if (value > this.size[axis] - reach) return this.size[axis];
      return Math.min(this.rounded(value, axis, snapping), this.size[axis]);
    });
  }
}
