// A mock of the GameMaker runner: loads a project, and runs its scripts, rooms and events.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Yy } from "@bscotch/yy";
import { createDataBuiltins } from "./builtins.js";
import { loadExtension } from "./extension.js";
import { Interpreter } from "./interpreter.js";
import { createRoomBuiltins, createTilemap } from "./room.js";
import { Handle, struct } from "./values.js";

const ASSET_KINDS = { GMTileSet: "tileset", GMRoom: "room" };
const EVENT_NAMES = { 0: "Create", 3: "Step", 8: "Draw" };

export class Game {
  buffers = new Set();
  pressedInputs = new Set();
  messages = [];
  drawCalls = [];
  tileWriteCount = 0;
  /** Every name given to `struct_set`. The runner never frees one. */
  structKeys = new Set();

  constructor(projectPath, platform) {
    this.directory = dirname(projectPath);
    this.builtins = { ...createDataBuiltins(this), ...createRoomBuiltins(this) };
    this.globals = new Map(Object.entries(this.builtins));
    this.interpreter = new Interpreter(this.globals);
    this.assets = new Map();
    for (const { id } of Yy.readSync(projectPath).resources) {
      this.load(join(this.directory, id.path), platform);
    }
  }

  load(path, platform) {
    const asset = Yy.readSync(path);
    this.assets.set(asset.name, { ...asset, directory: dirname(path) });
    if (asset.resourceType === "GMExtension") {
      this.extension = loadExtension(path, platform);
      this.define({ ...this.extension.constants, ...this.extension.functions });
    } else if (asset.resourceType === "GMScript") {
      this.interpreter.run(readFileSync(path.replace(/yy$/, "gml"), "utf8"), struct(), asset.name);
    } else if (asset.resourceType in ASSET_KINDS) {
      this.define({ [asset.name]: new Handle(ASSET_KINDS[asset.resourceType], asset) });
    }
  }

  define(globals) {
    for (const [name, value] of Object.entries(globals)) this.globals.set(name, value);
  }

  /** Sets up a room's layers and cameras, with an empty instance for `run` to be. */
  enterEmptyRoom(name) {
    const room = this.assets.get(name);
    this.layers = new Map();
    // Layers and their elements are numbered separately, so their ids overlap.
    this.elements = [];
    for (const { name, tilesetId, tiles, x, y } of room.layers) {
      const layer = new Handle("layer", { id: this.layers.size, tilemaps: [] });
      this.layers.set(name, layer);
      if (!tilesetId) continue;
      const tileset = this.globals.get(tilesetId.name);
      createTilemap(this, layer, x, y, tileset, tiles.SerialiseWidth, tiles.SerialiseHeight);
    }
    this.cameras = room.views.map(
      (view) =>
        new Handle("camera", {
          angle: 0,
          x: view.xview,
          y: view.yview,
          width: view.wview,
          height: view.hview,
        }),
    );
    this.define({ view_camera: this.cameras, mouse_x: 0, mouse_y: 0 });
    this.define({ room: this.globals.get(name) });
    this.instances = [];
    this.instance = this.createInstance(0, 0);
    return room;
  }

  /** `phy_position_x` is undefined in an instance without physics. */
  createInstance(x, y) {
    const positions = { x, y, xprevious: x, yprevious: y, xstart: x, ystart: y };
    this.instances.push(struct({ ...positions, phy_position_x: undefined, on_ui_layer: false }));
    return this.instances.at(-1);
  }

  /** Starts a room that has one instance. */
  enter(name) {
    const [{ objectId }] = this.enterEmptyRoom(name).layers.flatMap(
      ({ instances }) => instances ?? [],
    );
    this.object = this.assets.get(objectId.name);
    this.perform("Create");
  }

  perform(event) {
    for (const { eventType, eventNum } of this.object.eventList) {
      if (EVENT_NAMES[eventType] !== event) continue;
      this.run(readFileSync(join(this.object.directory, `${event}_${eventNum}.gml`), "utf8"));
    }
  }

  /** Runs one frame with these keys and buttons down. */
  frame(...pressedInputs) {
    Object.assign(this, {
      pressedInputs: new Set(pressedInputs),
      drawCalls: [],
      nextRoom: undefined,
    });
    this.perform("Step");
    this.perform("Draw");
    if (this.nextRoom) this.enter(this.nextRoom);
  }

  run(source) {
    return this.interpreter.run(source, this.instance);
  }

  tilemap(layer) {
    return this.layers.get(layer).tilemaps[0];
  }
}
