// Mocks of GameMaker's functions on layers, tile maps, cameras, input and drawing.

import assert from "node:assert/strict";
import { assertLive } from "./builtins.js";
import { Handle, real, struct } from "./values.js";

const TILE_INDEX_MASK = 0x7ffff;

const TILEMAP_ELEMENT = 5;

/** Positions are stored as 32-bit floats. */
const setPosition = (target, x, y) =>
  Object.assign(target, { x: Math.fround(real(x)), y: Math.fround(real(y)) });

export function createTilemap(game, layer, x, y, tileset, width, height) {
  assertLive(tileset, "tileset");
  const [id, tiles] = [game.elements.length, new Uint32Array(width * height)];
  const tilemap = new Handle("tilemap", { id, layer, tileset, width, height, tiles });
  game.elements.push(setPosition(tilemap, x, y));
  assertLive(layer, "layer").tilemaps.push(tilemap);
  return tilemap;
}

/** The manual does not say what happens to the tiles, so the mock overwrites them. */
function resize(tilemap, size) {
  Object.assign(tilemap, size);
  tilemap.tiles = new Uint32Array(tilemap.width * tilemap.height).fill(1);
}

function createTilemapBuiltins(game) {
  // As in the HTML5 runner, only a handle's number counts: a layer's finds an unrelated element.
  const getId = (value) => (value instanceof Handle ? value.id : real(value));
  const findTilemap = (element) => game.elements[getId(element)];
  const getTilemap = (element) => assertLive(findTilemap(element), "tilemap");
  const findLayer = (layer) =>
    typeof layer === "string" ? game.layers.get(layer) : [...game.layers.values()][getId(layer)];
  const getCellIndex = ({ width, height }, column, row) => {
    const [x, y] = [real(column), real(row)];
    assert(x >= 0 && y >= 0 && x < width && y < height, "outside the tile map");
    return y * width + x;
  };
  const getTile = (tilemap, x, y) => tilemap.tiles[getCellIndex(tilemap, x, y)];
  const onTilemap = {
    layer_get_element_layer: (tilemap) => tilemap.layer,
    layer_tilemap_destroy(tilemap) {
      tilemap.exists = false;
      tilemap.layer.tilemaps = tilemap.layer.tilemaps.filter(({ exists }) => exists);
    },
    tilemap_get: getTile,
    tilemap_set(tilemap, data, x, y) {
      // The runner drops a tile that the Tile Set does not have.
      if ((real(data) & TILE_INDEX_MASK) >= tilemap.tileset.tile_count) return false;
      tilemap.tiles[getCellIndex(tilemap, x, y)] = real(data);
      game.tileWriteCount++;
      return true;
    },
    tilemap_clear: (tilemap, data) => void tilemap.tiles.fill(real(data)),
    tilemap_get_tileset: (tilemap) => tilemap.tileset,
    tilemap_get_tile_width: (tilemap) => tilemap.tileset.tileWidth,
    tilemap_get_tile_height: (tilemap) => tilemap.tileset.tileHeight,
    tilemap_get_width: (tilemap) => tilemap.width,
    tilemap_get_height: (tilemap) => tilemap.height,
    tilemap_get_x: (tilemap) => tilemap.x,
    tilemap_get_y: (tilemap) => tilemap.y,
    tilemap_set_width: (tilemap, width) => resize(tilemap, { width }),
    tilemap_set_height: (tilemap, height) => resize(tilemap, { height }),
    tilemap_x: (tilemap, x) => void setPosition(tilemap, x, tilemap.y),
    tilemap_y: (tilemap, y) => void setPosition(tilemap, tilemap.x, y),
  };
  const acceptElementId = ([name, builtin]) => [
    name,
    (element, ...values) => builtin(getTilemap(element), ...values),
  ];
  return {
    ...Object.fromEntries(Object.entries(onTilemap).map(acceptElementId)),
    layerelementtype_tilemap: TILEMAP_ELEMENT,
    layer_exists: (layer) => findLayer(layer) !== undefined,
    layer_get_id: (name) => findLayer(name) ?? new Handle("layer", { id: -1 }),
    layer_get_element_type: (element) => (findTilemap(element)?.exists ? TILEMAP_ELEMENT : 0),
    // The manual does not say which of several tile maps it is, so the mock returns the newest.
    layer_tilemap_get_id: (layer) =>
      findLayer(layer)?.tilemaps.at(-1) ?? new Handle("tilemap", { id: -1 }),
    layer_tilemap_create: (...values) => createTilemap(game, ...values),
    tile_get_index: (data) => real(data) & TILE_INDEX_MASK,
    tileset_get_info: (tileset) =>
      struct({ tile_count: assertLive(tileset, "tileset").tile_count }),
    tileset_get_name: (tileset) => assertLive(tileset, "tileset").name,
    /** Tile collisions use the Tile Set's source sprite, so it must be exported. */
    position_meeting(x, y, element) {
      const tilemap = getTilemap(element);
      const { tileWidth, tileHeight, spriteNoExport } = tilemap.tileset;
      const cell = [(x - tilemap.x) / tileWidth, (y - tilemap.y) / tileHeight].map(Math.floor);
      return !spriteNoExport && getTile(tilemap, ...cell) !== 0;
    },
  };
}

export function createRoomBuiltins(game) {
  const getCamera = (camera) => assertLive(camera, "camera");
  const inputs = [
    "vk_left",
    "vk_right",
    "vk_up",
    "vk_down",
    "vk_space",
    "vk_tab",
    "mb_left",
    "mb_right",
  ];
  const colours = ["c_white", "c_yellow", "c_red", "c_lime", "c_aqua"];
  const isPressed = (input) => game.pressedInputs.has(input);
  return {
    ...createTilemapBuiltins(game),
    all: { listInstances: () => game.instances },
    ...Object.fromEntries([...inputs, ...colours].map((name) => [name, name])),
    camera_get_view_x: (camera) => getCamera(camera).x,
    camera_get_view_y: (camera) => getCamera(camera).y,
    camera_get_view_width: (camera) => getCamera(camera).width,
    camera_get_view_height: (camera) => getCamera(camera).height,
    camera_set_view_pos: (camera, x, y) => void setPosition(getCamera(camera), x, y),
    camera_get_view_angle: (camera) => getCamera(camera).angle,
    keyboard_check: isPressed,
    keyboard_check_pressed: isPressed,
    mouse_check_button: isPressed,
    mouse_check_button_pressed: isPressed,
    room_goto(room) {
      game.nextRoom = assertLive(room, "room").name;
    },
    draw_set_colour: (colour) => assert(colours.includes(colour)),
    draw_circle: (...values) => void game.drawCalls.push(values.map(real)),
    draw_rectangle: (...values) => void game.drawCalls.push(values.map(real)),
    draw_text: (x, y, text) => void game.drawCalls.push([real(x), real(y), text]),
  };
}
