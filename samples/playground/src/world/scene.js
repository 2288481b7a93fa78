// Draws a world on the canvas, tiled in both directions.

/** @import { Frame, Scene } from "../page/viewport.js" */
/** @import { LegendEntry, Point, Rect, Size } from "../types.js" */
/** @import { Patch, PatchCache, PatchBounds, PatchSource } from "./patch-cache.js" */
/** @typedef {Size & { start: Point }} World */

import { HIGHLIGHT_COLOR, MARKER_COLORS } from "../colors.js";
import { MAX_CAVE_SCALE } from "../engine/world-jobs.js";
import { drawDisc } from "../page/markers.js";
import { showLegend } from "../page/messages.js";
import { MAX_ZOOM } from "../page/viewport.js";
import { listPatchBounds, wrap } from "./patch-cache.js";

const HOME_ZOOM = 1 / 4;
/** The maximum number of world periods across the canvas. */
const MAX_PERIODS = 3;
/** A preview, coarser by this factor, is rendered first. */
const PREVIEW_SCALE_FACTOR = 8;
/** From this many CSS pixels per tile, stairs are visible without a marker. */
const STAIR_ZOOM = 3;
const CAVE_COLOR = "#ff6b5e";

/**
 * @param {World} world @param {PatchSource} source @param {PatchCache} patches
 * @param {Scene["inspect"]} inspect
 * @param {LegendEntry[]} layerLegend
 * @returns {Scene}
 */
export function createWorldScene(world, source, patches, inspect, layerLegend) {
  let legendScale = 0;
  return {
    getHomeCamera: ({ width }) => ({
      ...world.start,
      zoom: Math.max(HOME_ZOOM, width / world.width),
    }),
    clampCamera({ x, y, zoom }, canvas) {
      const min = Math.max(canvas.width / world.width, canvas.height / world.height) / MAX_PERIODS;
      const clampedZoom = Math.min(Math.max(zoom, min), MAX_ZOOM);
      return { x: wrap(x, world.width), y: wrap(y, world.height), zoom: clampedZoom };
    },
    draw(frame) {
      const scale = 2 ** Math.max(0, Math.round(Math.log2(frame.pixelRatio / frame.zoom)));
      drawMap(frame, world, source, patches, scale);
      drawSeams(frame, world);
      for (const start of iterateCopies(frame.cells, world, {
        ...world.start,
        width: 1,
        height: 1,
      })) {
        drawDisc(frame, start, MARKER_COLORS.start, 8, "S");
      }
      if (scale !== legendScale) showWorldLegend(layerLegend, scale);
      legendScale = scale;
    },
    inspect,
  };
}

/** @param {LegendEntry[]} layerLegend @param {number} scale */
function showWorldLegend(layerLegend, scale) {
  showLegend([
    ...layerLegend,
    ["Start", MARKER_COLORS.start],
    scale <= MAX_CAVE_SCALE ? ["Cave entrance", CAVE_COLOR] : ["Zoom in to see caves"],
    ["Dashed lines are the seams"],
  ]);
}

/**
 * Yields each periodic copy of `rect` that intersects `view`.
 * @param {Rect} view
 * @param {Size} world
 * @param {Rect} rect
 */
function* iterateCopies(view, world, rect) {
  const first = (/** @type {"x" | "y"} */ axis, /** @type {keyof Size} */ side) =>
    rect[axis] + world[side] * Math.ceil((view[axis] - rect[axis] - rect[side]) / world[side]);
  for (let y = first("y", "height"); y < view.y + view.height; y += world.height) {
    for (let x = first("x", "width"); x < view.x + view.width; x += world.width) {
      yield { ...rect, x, y };
    }
  }
}

/**
 * @param {Frame} frame
 * @param {World} world
 * @param {PatchSource} source
 * @param {PatchCache} patches
 * @param {number} scale
 */
function drawMap(frame, world, source, patches, scale) {
  const { context, cells, toPixelRect } = frame;
  const visibleBounds = listPatchBounds(cells, scale, world);
  const ready = visibleBounds.flatMap((bounds) => patches.get(source, bounds) ?? []);
  const isComplete = ready.length === visibleBounds.length;
  if (isComplete) patches.evict((patch) => patch.source !== source);
  const requested = [
    ...listPatchBounds(cells, scale * PREVIEW_SCALE_FACTOR, world),
    ...sortByDistance(visibleBounds, cells, world),
  ];
  patches.request(source, isComplete ? [] : requested);

  // Cached patches cover those still loading: outdated ones first, then coarse to fine.
  const rank = (/** @type {Patch} */ patch) => Number(patch.source === source);
  const placeholders = isComplete
    ? []
    : patches.listAll().filter((patch) => patch.scale >= scale / 2);
  placeholders.sort((a, b) => rank(a) - rank(b) || b.scale - a.scale);
  for (const patch of [...placeholders.filter((patch) => !ready.includes(patch)), ...ready]) {
    context.imageSmoothingEnabled = patch.scale > 1 || frame.zoom < 2;
    for (const copy of iterateCopies(cells, world, patch.rect)) {
      context.drawImage(patch.bitmap, ...toPixelRect(copy));
    }
  }
  if (frame.zoom / frame.pixelRatio >= STAIR_ZOOM) return;
  for (const cave of ready.flatMap(({ caves }) => caves)) {
    for (const copy of iterateCopies(cells, world, { ...cave, width: 1, height: 1 })) {
      drawDisc(frame, copy, CAVE_COLOR, 3.5);
    }
  }
}

/** @param {PatchBounds[]} visibleBounds @param {Rect} view @param {Size} world */
function sortByDistance(visibleBounds, view, world) {
  const distance = (/** @type {PatchBounds} */ { rect }) => {
    const [copy = rect] = iterateCopies(view, world, rect);
    const x = copy.x + copy.width / 2 - view.x - view.width / 2;
    return Math.hypot(x, copy.y + copy.height / 2 - view.y - view.height / 2);
  };
  return visibleBounds.toSorted((a, b) => distance(a) - distance(b));
}

/** @param {Frame} frame @param {Size} world */
function drawSeams({ context, cells, toPixelRect, pixelRatio }, world) {
  const { width, height } = context.canvas;
  const lines = new Path2D();
  const corners = [...iterateCopies(cells, world, { ...world, x: 0, y: 0 })].map(toPixelRect);
  for (const x of new Set(corners.map(([x]) => x))) lines.addPath(new Path2D(`M${x} 0V${height}`));
  for (const y of new Set(corners.map(([, y]) => y))) lines.addPath(new Path2D(`M0 ${y}H${width}`));
  context.save();
  Object.assign(context, {
    strokeStyle: HIGHLIGHT_COLOR,
    lineWidth: pixelRatio,
    globalAlpha: 0.55,
  });
  context.setLineDash([5 * pixelRatio, 6 * pixelRatio]);
  context.stroke(lines);
  context.restore();
}
