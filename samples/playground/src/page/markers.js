// Draws markers over a map.

/** @import { Point } from "../types.js" */
/** @import { Frame } from "./viewport.js" */

import { OUTLINE_COLOR } from "../colors.js";

/**
 * The device pixel at the center of a cell.
 * @param {Frame} frame
 * @param {Point} cell
 * @returns {[number, number]}
 */
export function getCellCenter({ cells, zoom }, { x, y }) {
  return [(x + 0.5 - cells.x) * zoom, (y + 0.5 - cells.y) * zoom];
}

/**
 * Draws a disc on `cell`, with a radius of at least `radius` CSS pixels.
 * @param {Frame} frame @param {Point} cell @param {string} color @param {number} radius
 */
export function drawDisc(frame, cell, color, radius, text = "") {
  const { context, pixelRatio, zoom } = frame;
  const [x, y] = getCellCenter(frame, cell);
  const size = Math.max(radius * pixelRatio, zoom * 0.36);
  const { width, height } = context.canvas;
  if (x < -size || y < -size || x > width + size || y > height + size) return;
  context.beginPath();
  context.arc(x, y, size, 0, 2 * Math.PI);
  Object.assign(context, {
    fillStyle: color,
    strokeStyle: OUTLINE_COLOR,
    lineWidth: 1.5 * pixelRatio,
  });
  context.fill();
  context.stroke();
  if (!text) return;
  context.font = `700 ${size * 1.15}px system-ui, sans-serif`;
  Object.assign(context, { fillStyle: OUTLINE_COLOR, textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, y + size * 0.07);
}
