// Code snippets that generate a recipe's map in each language.

/** @import { Recipe } from "../types.js" */

import { isWorld } from "../presets.js";
import { toCLiteral, toCSharpLiteral, toGdScriptLiteral, toGmlLiteral } from "./literals.js";

const C_LEVEL = String.raw`    TwMap map;
    TwMapInfo info;
    check(tw_dungeon_build(generator, &map));
    check(tw_map_info(map, &info));

    size_t count = (size_t)info.width * info.height;
    uint8_t *cells = malloc(count);
    check(tw_map_read(map, cells, count));
    for (size_t cell = 0; cell < count; cell++) {
        putchar(cells[cell] & TW_CELL_WALL ? '#' : '.');
        if ((cell + 1) % info.width == 0) putchar('\n');
    }

    free(cells);
    tw_map_free(map);`;

const C_WORLD = String.raw`    TwWorld world;
    TwWorldInfo info;
    TwTile tile;
    check(tw_world_open(generator, &world));
    check(tw_world_info(world, &info));
    check(tw_world_tile(world, info.start.x, info.start.y, &tile));
    printf("start %d, %d at height %d\n", info.start.x, info.start.y, tile.height);

    tw_world_free(world);`;

/** @param {Recipe} recipe */
function writeC(recipe) {
  return String.raw`#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static const char RECIPE[] =
    ${toCLiteral(recipe)};

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "%s\n", tw_last_error());
    exit(1);
}

int main(void) {
    TwGenerator generator;
    check(tw_generator_from_json(RECIPE, &generator));

${isWorld(recipe) ? C_WORLD : C_LEVEL}
    tw_generator_free(generator);
    return 0;
}
`;
}

const GDSCRIPT_LEVEL = `var layer := TileMapLayer.new()
layer.tile_set = TilewrightStarterArt.create_cave_tile_set()
add_child(layer)
var map := generator.build_dungeon()
map.paint_terrains(layer, 0, 0, 1)`;

const GDSCRIPT_WORLD = `var world := generator.open_world()
var tile := world.get_tile(world.start)
print(world.start, " at height ", tile.height)`;

/** @param {Recipe} recipe */
function writeGdScript(recipe) {
  const body = `var generator := TilewrightGenerator.from_json(${toGdScriptLiteral(recipe)})
${isWorld(recipe) ? GDSCRIPT_WORLD : GDSCRIPT_LEVEL}`;
  return `extends Node2D


func _ready() -> void:
${body.replace(/^/gm, "\t")}
`;
}

const C_SHARP_LEVEL = `using var map = generator.BuildDungeon();
map.Paint(tilemap, StarterArt.Level());`;

const C_SHARP_WORLD = `using var world = generator.OpenWorld();
WorldTile tile = world.Tile(world.Start.X, world.Start.Y);`;

/** @param {Recipe} recipe */
function writeCSharp(recipe) {
  return `using var generator = Generator.FromJson(${toCSharpLiteral(recipe)});

${isWorld(recipe) ? C_SHARP_WORLD : C_SHARP_LEVEL}
`;
}

const GML_LEVEL = `map = _generator.build_dungeon();
map.paint_walls("Walls");`;

const GML_WORLD = `world = _generator.open_world();
var _tile = world.tile(world.start_point.x, world.start_point.y);`;

/** @param {Recipe} recipe */
function writeGml(recipe) {
  return `var _generator = tw_generator_from_json(${toGmlLiteral(recipe)});

${isWorld(recipe) ? GML_WORLD : GML_LEVEL}
`;
}

/** @type {Record<string, { write: (recipe: Recipe) => string, help: string }>} */
export const LANGUAGES = {
  C: { write: writeC, help: "A whole program. Link it with `-ltilewright`." },
  GDScript: { write: writeGdScript, help: "For Godot: a whole script, to attach to a Node2D." },
  "C#": {
    write: writeCSharp,
    help: "For Unity: paste into a method, under `using Tilewright;`. A level needs a `tilemap`.",
  },
  GML: {
    write: writeGml,
    help: "For GameMaker: paste into a Create event. A level needs a tile layer named Walls.",
  },
};
