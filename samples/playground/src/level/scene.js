// Draws a level on the canvas, and describes its cells.

/** @import { Level } from "../engine/level-jobs.js" */
/** @import { Frame, Scene } from "../page/viewport.js" */
/** @import { Point, Rect, Size } from "../types.js" */

import { DOOR_COLORS, HIGHLIGHT_COLOR, MARKER_COLORS, OUTLINE_COLOR } from "../colors.js";
import { CONSTANTS, ENUMS } from "../generated/api.js";
import { formatLabel } from "../labels.js";
import { drawDisc, getCellCenter } from "../page/markers.js";
import { showProperties } from "../page/messages.js";
import { MAX_ZOOM } from "../page/viewport.js";
import { state } from "../state.js";
import { getBrushSize, paint } from "./brush.js";

/** The fraction of the canvas that a whole level fills. */
const FIT_FRACTION = 0.95;
/** Below this many CSS pixels per cell, markers are small and have no text. */
const DETAIL_ZOOM = 2;
/** The minimum side of a door or a point, in CSS pixels. */
const MIN_MARKER_SIZE = 3;

/** @param {number} value @param {number} min @param {number} max */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @param {Level} level @returns {Scene} */
export function createLevelScene(level) {
  const { width, height } = level.size;
  /** @param {Size} canvas */
  const getFitZoom = (canvas) =>
    Math.min(FIT_FRACTION * Math.min(canvas.width / width, canvas.height / height), MAX_ZOOM);
  return {
    getHomeCamera: (canvas) => ({ x: width / 2, y: height / 2, zoom: getFitZoom(canvas) }),
    clampCamera: ({ x, y, zoom }, canvas) => ({
      x: clamp(x, 0, width),
      y: clamp(y, 0, height),
      zoom: clamp(zoom, getFitZoom(canvas) / 2, MAX_ZOOM),
    }),
    draw: (frame) => draw(frame, level),
    inspect: (cell) => showProperties("readout", cell ? describeCell(level, cell) : {}),
    getBrushSize,
    paint: (from, to, stroke) => paint(level, from, to, stroke),
  };
}

/** @param {Level} level @param {Point} cell @returns {Record<string, string | number>} */
function describeCell({ size, cells, rooms, roomLayer, distances, points }, { x, y }) {
  if (x < 0 || y < 0 || x >= size.width || y >= size.height) return {};
  const index = y * size.width + x;
  const [room, distance] = [roomLayer, distances].map((layer) => layer?.[index] ?? CONSTANTS.NONE);
  const point = points.find((point) => point.x === x && point.y === y);
  return {
    At: `${x}, ${y}`,
    Cell: formatLabel(ENUMS.CELL[cells[index]]),
    ...(room !== CONSTANTS.NONE && { Room: `${room} (${rooms[room].role})` }),
    ...(distance !== CONSTANTS.NONE && { Steps: distance }),
    ...(point && { Point: point.tag }),
  };
}

/** @param {Frame} frame @param {Level} level */
function draw(frame, level) {
  const { context, toPixelRect } = frame;
  const area = toPixelRect({ x: 0, y: 0, ...level.size });
  /** @param {ImageBitmap} bitmap */
  const drawLayer = (bitmap, globalAlpha = 1) => {
    const imageSmoothingEnabled = bitmap.width > area[2];
    Object.assign(context, { imageSmoothingEnabled, imageSmoothingQuality: "high", globalAlpha });
    context.drawImage(bitmap, ...area);
    context.globalAlpha = 1;
  };
  for (const layer of level.layers) drawLayer(layer);
  if (level.changes && state.markChanges) {
    drawLayer(level.changes.bitmap, level.view === "art" ? 0.6 : 1);
  }

  const isDetailed = frame.zoom / frame.pixelRatio >= DETAIL_ZOOM;
  if (level.view === "rooms") drawGraph(frame, level, isDetailed);
  if (!level.isFinished) return;
  drawDoorsAndPoints(frame, level, isDetailed);
  if (level.view === "rooms" && level.rooms.length > 0) return;
  for (const key of level.keys) drawDisc(frame, key, MARKER_COLORS.key, 7, "K");
  drawDisc(frame, level.start, MARKER_COLORS.start, 8, "S");
  drawDisc(frame, level.exit, MARKER_COLORS.exit, 8, "E");
}

/** @param {Frame} frame @param {Level} level @param {boolean} isDetailed */
function drawDoorsAndPoints(frame, { links, points }, isDetailed) {
  const { context, toPixelRect, pixelRatio } = frame;
  const minSize = Math.round(MIN_MARKER_SIZE * pixelRatio);
  /** @param {Rect} cells @param {string} color */
  function drawSquare(cells, color) {
    const [x, y, width, height] = toPixelRect(cells);
    const [paddingX, paddingY] = [width, height].map((side) => Math.max(0, minSize - side));
    const [left, top] = [x - (paddingX >> 1), y - (paddingY >> 1)];
    context.fillStyle = color;
    context.fillRect(left, top, width + paddingX, height + paddingY);
    if (isDetailed) context.strokeRect(left, top, width + paddingX, height + paddingY);
  }
  Object.assign(context, { strokeStyle: OUTLINE_COLOR, lineWidth: pixelRatio });
  // The rare kinds are drawn last, so that open doors do not cover them.
  for (const [doorKind, color] of Object.entries(DOOR_COLORS)) {
    for (const { kind, door } of links) if (kind === doorKind) drawSquare(door, color);
  }
  for (const point of points) {
    if (isDetailed) drawDisc(frame, point, MARKER_COLORS.point, 3.5);
    else drawSquare({ ...point, width: 1, height: 1 }, MARKER_COLORS.point);
  }
}

/**
 * Each link runs from one room's center, through its door, to the other's.
 * @param {Frame} frame
 * @param {Level} level
 * @param {boolean} isDetailed
 */
function drawGraph(frame, { rooms, links, keys }, isDetailed) {
  const { context, pixelRatio } = frame;
  context.beginPath();
  for (const { from, to, door } of links) {
    const middle = { x: door.x + (door.width - 1) / 2, y: door.y + (door.height - 1) / 2 };
    context.moveTo(...getCellCenter(frame, rooms[from].center));
    context.lineTo(...getCellCenter(frame, middle));
    context.lineTo(...getCellCenter(frame, rooms[to].center));
  }
  const lineWidth = (isDetailed ? 2 : 0.75) * pixelRatio;
  Object.assign(context, { strokeStyle: HIGHLIGHT_COLOR, lineWidth, lineJoin: "round" });
  context.stroke();
  if (!isDetailed) return;
  const radius = Math.min(10, (2.2 * frame.zoom) / pixelRatio);
  const withKeys = new Set(keys.map(({ room }) => room));
  for (const [room, { center, depth }] of rooms.entries()) {
    drawDisc(
      frame,
      center,
      withKeys.has(room) ? MARKER_COLORS.key : HIGHLIGHT_COLOR,
      radius,
      String(depth),
    );
  }
}
