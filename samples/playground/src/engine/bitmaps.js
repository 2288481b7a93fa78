// Creates and reads bitmaps, and finds those in a job's result.

/**
 * Packs a color as one element of a Uint32Array over RGBA bytes.
 * @param {string} from Such as "#d9c7a3".
 * @param {string} [to] A color to interpolate toward.
 * @param {number} [fraction] The weight of `to`.
 */
export function packColor(from, to = from, fraction = 0) {
  const parseChannel = (/** @type {string} */ hex, /** @type {number} */ offset) =>
    Number.parseInt(hex.slice(offset, offset + 2), 16);
  const rgb = [1, 3, 5].map(
    (offset) => parseChannel(from, offset) * (1 - fraction) + parseChannel(to, offset) * fraction,
  );
  return new Uint32Array(Uint8ClampedArray.of(...rgb, 255).buffer)[0];
}

/** @param {Uint32Array<ArrayBuffer>} pixels @param {number} width */
export function createBitmap(pixels, width) {
  return createImageBitmap(new ImageData(new Uint8ClampedArray(pixels.buffer), width));
}

/**
 * @param {import("../types.js").Size} size
 * @param {(index: number) => number} pixelAt
 */
export function renderPixels({ width, height }, pixelAt) {
  const pixels = new Uint32Array(width * height);
  for (let index = 0; index < pixels.length; index++) pixels[index] = pixelAt(index);
  return createBitmap(pixels, width);
}

/** @param {unknown} value @returns {ImageBitmap[]} */
export function findBitmaps(value) {
  if (value instanceof ImageBitmap) return [value];
  if (!value || typeof value !== "object" || ArrayBuffer.isView(value)) return [];
  return Object.values(value).flatMap(findBitmaps);
}

/** @param {number} width @param {number} height */
export function createContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/** @param {ImageBitmap} image */
export function readPixels(image) {
  const context = createContext(image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}
