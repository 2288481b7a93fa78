// Pans, zooms and paints on the canvas, by mouse, touch or keyboard.

/** @import { Point } from "../types.js" */

import { cancelEdit } from "../history.js";
import { updateState } from "../state.js";
import { getElement } from "./dom.js";
import {
  canvas,
  cursor,
  getCamera,
  getCanvasSize,
  moveCamera,
  moveCursor,
  scene,
  screenToScene,
} from "./viewport.js";

const ZOOM_STEP = Math.SQRT2;
/** @type {Record<string, [number, number] | undefined>} */
const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The position of each pressed pointer, by id. @type {Map<number, Point>} */
const activePointers = new Map();
/** The undo group of the brush stroke in progress. @type {object | null} */
let stroke = null;

/** The event's position relative to the canvas's center. @param {MouseEvent} event */
function getCenterOffset(event) {
  return {
    x: event.offsetX - getCanvasSize().width / 2,
    y: event.offsetY - getCanvasSize().height / 2,
  };
}

/** @param {PointerEvent} event */
function handlePointerDown(event) {
  canvas.setPointerCapture(event.pointerId);
  activePointers.set(event.pointerId, getCenterOffset(event));
  // A second finger shows that the first one began a pinch, and not a stroke.
  if (stroke) cancelEdit(stroke);
  const canPaint = event.buttons === 1 && activePointers.size === 1 && scene?.getBrushSize?.();
  stroke = canPaint ? {} : null;
  handlePointerMove(event);
}

/** @param {PointerEvent} event */
function handlePointerRelease(event) {
  activePointers.delete(event.pointerId);
  stroke = null;
}

/** @param {PointerEvent} event */
function handlePointerMove(event) {
  const [from, to] = [activePointers.get(event.pointerId), getCenterOffset(event)];
  if (from) {
    const other = [...activePointers].find(([id]) => id !== event.pointerId)?.[1];
    activePointers.set(event.pointerId, to);
    if (stroke && scene?.getBrushSize?.())
      scene.paint?.(screenToScene(from), screenToScene(to), stroke);
    else if (other) applyPinch(other, from, to);
    else if (from.x !== to.x || from.y !== to.y) moveCamera(1, from, to);
  }
  moveCursor(screenToScene(to));
}

/** @param {Point} fixed @param {Point} from @param {Point} to */
function applyPinch(fixed, from, to) {
  /** @param {Point} pointer */
  const getDistance = ({ x, y }) => Math.hypot(x - fixed.x, y - fixed.y) || 1;
  /** @param {Point} pointer */
  const getMidpoint = ({ x, y }) => ({ x: (x + fixed.x) / 2, y: (y + fixed.y) / 2 });
  moveCamera(getDistance(to) / getDistance(from), getMidpoint(from), getMidpoint(to));
}

/** @param {WheelEvent} event */
function handleWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  // A touchpad's pinch arrives as small wheel deltas with `ctrlKey` set.
  moveCamera(2 ** (-pixels / (event.ctrlKey ? 100 : 300)), getCenterOffset(event));
}

/**
 * Moves the cursor, and the camera too when it nears the edge.
 * @param {[number, number]} direction
 * @param {boolean} isFast
 */
function stepCursor([right, down], isFast) {
  const { zoom, ...center } = getCamera();
  const stride = (zoom >= 3 ? 1 : Math.ceil(16 / zoom)) * (isFast ? 8 : 1);
  const from = cursor ?? center;
  const to = { x: from.x + right * stride, y: from.y + down * stride };
  /** @param {number} cells @param {number} side */
  const getOverflow = (cells, side) =>
    Math.sign(cells) * Math.max(0, Math.abs(cells) * zoom - side * 0.48);
  const x = getOverflow(to.x - center.x, getCanvasSize().width);
  const y = getOverflow(to.y - center.y, getCanvasSize().height);
  if (x || y) moveCamera(1, { x, y }, { x: 0, y: 0 });
  // A world's camera wraps by one period at the seam, and a level's is clamped to its bounds.
  const after = getCamera();
  moveCursor({
    x: to.x + after.x - (center.x + x / zoom) + 1e-6,
    y: to.y + after.y - (center.y + y / zoom) + 1e-6,
  });
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  const direction = ARROW_DIRECTIONS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (direction) stepCursor(direction, event.shiftKey);
  else if (event.key === "+" || event.key === "=") moveCamera(ZOOM_STEP);
  else if (event.key === "-") moveCamera(1 / ZOOM_STEP);
  else if (event.key === "0") updateState({ camera: null });
  else if (event.key === " " && cursor && scene?.getBrushSize?.())
    scene.paint?.(cursor, cursor, {});
  else return;
  event.preventDefault();
}

export function initGestures() {
  canvas.onpointerdown = handlePointerDown;
  canvas.onpointermove = handlePointerMove;
  canvas.onlostpointercapture = handlePointerRelease;
  canvas.onpointerleave = (event) => event.pointerType === "touch" || moveCursor(null);
  canvas.onblur = () => moveCursor(null);
  canvas.onkeydown = handleKeyDown;
  canvas.addEventListener("wheel", handleWheel, { passive: false });
  getElement("zoom-in").onclick = () => moveCamera(ZOOM_STEP);
  getElement("zoom-out").onclick = () => moveCamera(1 / ZOOM_STEP);
  getElement("zoom-home").onclick = () => updateState({ camera: null });
}
