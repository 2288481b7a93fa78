// The canvas: a camera over a scene, which is a level or a world.

/** @import { Camera } from "../state.js" */
/** @import { Point, Rect, Size } from "../types.js" */

/**
 * @typedef {object} Frame The parameters of one rendered frame, in device pixels.
 * @property {CanvasRenderingContext2D} context
 * @property {Rect} cells The visible region.
 * @property {number} zoom Device pixels per cell.
 * @property {number} pixelRatio Device pixels per CSS pixel.
 * @property {(cells: Rect) => [number, number, number, number]} toPixelRect Integer x, y, width and height.
 *
 * @typedef {object} Scene
 * @property {(size: Size) => Camera} getHomeCamera
 * @property {(camera: Camera, size: Size) => Camera} clampCamera
 * @property {(frame: Frame) => void} draw
 * @property {(cell: Point | null) => void} inspect
 * @property {() => number} [getBrushSize] The side of the brush, or 0 if dragging pans.
 * @property {(from: Point, to: Point, stroke: object) => void} [paint]
 */

import { HIGHLIGHT_COLOR } from "../colors.js";
import { state, updateState, watchState } from "../state.js";
import { getElement } from "./dom.js";

export const MAX_ZOOM = 64;
export const canvas = getElement("map", HTMLCanvasElement);

/** @type {Scene | null} */
export let scene = null;
/** The cell under the pointer, or the one that the arrow keys have reached. @type {Point | null} */
export let cursor = null;
let isDrawScheduled = false;

/** @param {Scene} next */
export function showScene(next) {
  const before = JSON.stringify(getCamera());
  scene = next;
  // After a camera change, the pointer is over a different cell.
  moveCursor(JSON.stringify(getCamera()) === before ? cursor : null);
}

/** @param {Point | null} point */
export function moveCursor(point) {
  cursor = point && { x: Math.floor(point.x), y: Math.floor(point.y) };
  scene?.inspect(cursor);
  redraw();
}

export function getCanvasSize() {
  return { width: canvas.clientWidth, height: canvas.clientHeight };
}

/** @returns {Camera} */
export function getCamera() {
  return (
    scene?.clampCamera(state.camera ?? scene.getHomeCamera(getCanvasSize()), getCanvasSize()) ?? {
      x: 0,
      y: 0,
      zoom: 1,
    }
  );
}

/**
 * The scene position at `offset` CSS pixels from the canvas's center.
 * @param {Point} offset
 */
export function screenToScene(offset) {
  const { x, y, zoom } = getCamera();
  return { x: x + offset.x / zoom, y: y + offset.y / zoom };
}

/** Zooms by `factor`, and pans the position at offset `from` to offset `to`. */
export function moveCamera(factor = 1, from = { x: 0, y: 0 }, to = from) {
  if (!scene) return;
  const anchor = screenToScene(from);
  const { zoom } = scene.clampCamera(
    { ...anchor, zoom: getCamera().zoom * factor },
    getCanvasSize(),
  );
  updateState({
    camera: scene.clampCamera(
      { x: anchor.x - to.x / zoom, y: anchor.y - to.y / zoom, zoom },
      getCanvasSize(),
    ),
  });
}

export function redraw() {
  if (isDrawScheduled) return;
  isDrawScheduled = true;
  requestAnimationFrame(() => {
    isDrawScheduled = false;
    draw();
  });
}

function draw() {
  const pixelRatio = devicePixelRatio;
  const [width, height] = [getCanvasSize().width, getCanvasSize().height].map((side) =>
    Math.round(side * pixelRatio),
  );
  if (!scene || width * height === 0) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.clearRect(0, 0, width, height);

  const center = getCamera();
  const zoom = center.zoom * pixelRatio;
  const [x, y] = [center.x - width / zoom / 2, center.y - height / zoom / 2];
  /** @type {Frame["toPixelRect"]} */
  const toPixelRect = (rect) => {
    // Rounding both edges leaves no gap between adjacent rectangles.
    const [left, right] = [0, rect.width].map((side) => Math.round((rect.x + side - x) * zoom));
    const [top, bottom] = [0, rect.height].map((side) => Math.round((rect.y + side - y) * zoom));
    return [left, top, right - left, bottom - top];
  };
  const cells = { x, y, width: width / zoom, height: height / zoom };
  const frame = { context, cells, zoom, pixelRatio, toPixelRect };
  scene.draw(frame);
  canvas.classList.toggle("painting", Boolean(scene.getBrushSize?.()));
  if (cursor) drawCursor(frame, cursor, scene.getBrushSize?.() || 1);
}

/** The cells under a brush. @param {Point} cell @param {number} side */
export function getBrushRect({ x, y }, side) {
  const radius = Math.floor(side / 2);
  return { x: x - radius, y: y - radius, width: side, height: side };
}

/** @param {Frame} frame @param {Point} cell @param {number} side */
function drawCursor({ context, pixelRatio, toPixelRect }, cell, side) {
  const [x, y, width, height] = toPixelRect(getBrushRect(cell, side));
  const padding = Math.max(0, 3 * pixelRatio - width / 2);
  context.strokeStyle = HIGHLIGHT_COLOR;
  context.lineWidth = 1.5 * pixelRatio;
  context.strokeRect(x - padding, y - padding, width + 2 * padding, height + 2 * padding);
}

new ResizeObserver(draw).observe(canvas);
watchState(["camera", "brush", "tool", "markChanges"], redraw);
