// Reads back what the page has drawn.

import assert from "node:assert/strict";
import { CELL_COLORS } from "../src/colors.js";
import { waitUntilIdle } from "./harness.js";

/** Returns a digest of the canvas's pixels. */
export async function hashCanvas(page) {
  await waitUntilIdle(page);
  return page.locator("#map").evaluate(async (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint8Array(await crypto.subtle.digest("SHA-1", data)).join();
  });
}

/** Returns the level's position on the canvas, and the color at the center of each cell. */
export async function sampleLevel(page, columns, rows) {
  await waitUntilIdle(page);
  const sample = (canvas, [columns, rows]) => {
    const { data, width, height } = canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height);
    const pixel = (x, y) => data.subarray(4 * (y * width + x), 4 * (y * width + x + 1));
    const across = Array.from({ length: width }, (_, x) => pixel(x, height >> 1)[3]);
    const down = Array.from({ length: height }, (_, y) => pixel(width >> 1, y)[3]);
    const [left, top] = [across.indexOf(255), down.indexOf(255)];
    const side = (across.lastIndexOf(255) + 1 - left) / columns;
    const colors = Array.from({ length: rows * columns }, (_, cell) => {
      const x = left + ((cell % columns) + 0.5) * side;
      const y = top + (Math.floor(cell / columns) + 0.5) * side;
      const rgb = [...pixel(Math.floor(x), Math.floor(y)).subarray(0, 3)];
      return `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    });
    const box = canvas.getBoundingClientRect();
    return { x: box.x + left, y: box.y + top, side, colors };
  };
  return page.locator("#map").evaluate(sample, [columns, rows]);
}

/** The cells view must show these rows of cells, except the few that markers hide. */
export async function assertShowsCells(page, rows) {
  const { colors } = await sampleLevel(page, rows[0].length, rows.length);
  const shown = colors.map((color) => Object.values(CELL_COLORS).indexOf(color));
  const cells = rows.flat();
  assert.ok(shown.filter((cell) => cell < 0).length < 0.06 * cells.length, "few cells are hidden");
  assert.equal(cells.filter((cell, index) => shown[index] >= 0 && shown[index] !== cell).length, 0);
}

/** Returns the fraction of the pixels of `png` that equal those at the canvas's center. */
export async function measureSimilarity(page, png) {
  await waitUntilIdle(page);
  return page.locator("#map").evaluate(async (canvas, base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const { width, height } = image;
    const readPixels = (source) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      const [x, y] = [source.width - width, source.height - height].map((gap) =>
        Math.ceil(gap / 2),
      );
      context.drawImage(source, -x, -y);
      return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    };
    const [expected, drawn] = [image, canvas].map(readPixels);
    return expected.filter((pixel, index) => pixel === drawn[index]).length / expected.length;
  }, png.toString("base64"));
}
