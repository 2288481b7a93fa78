/*
 * Tilewright: 2D tile map generation and autotiling. MIT OR Apache-2.0.
 *
 *     TwGenerator generator;
 *     TwMap map;
 *     tw_generator_new("cave", 7, &generator);
 *     if (tw_dungeon_build(generator, &map) != TW_OK) puts(tw_last_error());
 *
 * These rules hold for every function:
 *
 * - It returns TW_OK or a negative TW_ERROR_ constant. After an error, tw_last_error() names the
 *   cause, and neither the outputs nor any object have changed.
 * - x runs right, y runs down, and arrays go row by row. Text is NUL-terminated UTF-8.
 * - Handles are checked ids. A freed, forged or wrong-kind handle is an error, and 0 is never valid.
 *   Each object outlives the one that made it, until its own _free call.
 * - You own every buffer, and `count` is its capacity in elements. No pointer is kept after a call.
 *   Pointers may not be NULL unless the function says so.
 * - A function that ends in (buffer, count, total) writes the number of elements to `total`, which
 *   may be NULL. Pass a NULL buffer and a count of 0 to learn that number first. For text it
 *   includes the final NUL.
 * - It may be called from any thread, on any object, at any time.
 */

#ifndef TILEWRIGHT_H
#define TILEWRIGHT_H

/* Written by `cargo xtask header`. Do not edit. */

#include <stddef.h>
#include <stdint.h>

// The ABI version of this header. It rises when functions are added; none is ever removed.
#define TW_ABI_VERSION 1

// The most cells on one side of a map.
#define TW_MAX_MAP_SIDE 16384

// Cell: open ground.
#define TW_CELL_FLOOR 0

// Cell: rock. Bit 0 of a cell is set for both kinds of wall.
#define TW_CELL_WALL 1

// Cell: floor that no automaton changes.
#define TW_CELL_PERMANENT_FLOOR 2

// Cell: wall that no automaton or tunnel changes.
#define TW_CELL_PERMANENT_WALL 3

// Edge: outside the map is floor.
#define TW_EDGE_FLOOR 0

// Edge: outside the map is wall.
#define TW_EDGE_WALL 1

// Edge: outside the map is a copy of the nearest cell.
#define TW_EDGE_NEAREST 2

// Edge: outside the map is its opposite side.
#define TW_EDGE_WRAP 3

// Palette: cave wall.
#define TW_PALETTE_ROCK 0

// Palette: cave floor.
#define TW_PALETTE_EARTH 1

// Palette: dungeon wall.
#define TW_PALETTE_BRICK 2

// Palette: dungeon floor.
#define TW_PALETTE_FLAGSTONE 3

// Palette: grassland.
#define TW_PALETTE_GRASS 4

// Palette: undergrowth and bushes.
#define TW_PALETTE_FOREST 5

// Palette: reeds and puddles.
#define TW_PALETTE_SWAMP 6

// Palette: desert or beach.
#define TW_PALETTE_SAND 7

// Palette: tundra.
#define TW_PALETTE_SNOW 8

// Palette: volcanic ground.
#define TW_PALETTE_ASH 9

// Palette: sea or river.
#define TW_PALETTE_WATER 10

// Palette: molten rock.
#define TW_PALETTE_LAVA 11

// As a sheet's ground: none, so that its tiles are clear around the terrain.
#define TW_PALETTE_NONE 255

// Outside a grid of terrains is a copy of the nearest cell.
#define TW_OUTSIDE_NEAREST 256

// Outside a grid of terrains is its opposite side.
#define TW_OUTSIDE_WRAP 257

// The usual `max_radius` of a chunk view, in cells.
#define TW_DEFAULT_MAX_RADIUS 512

// No room, prefab or distance.
#define TW_NONE -1

// Role: a room with no special purpose.
#define TW_ROLE_NORMAL 0

// Role: the room that holds the start.
#define TW_ROLE_START 1

// Role: the room that holds the exit.
#define TW_ROLE_BOSS 2

// Role: a treasure room.
#define TW_ROLE_TREASURE 3

// Role: a shop.
#define TW_ROLE_SHOP 4

// Role: a room that only secret doors lead to.
#define TW_ROLE_SECRET 5

// Link: anyone can pass.
#define TW_LINK_OPEN 0

// Link: the door is hidden.
#define TW_LINK_SECRET 1

// Link: the door needs its key.
#define TW_LINK_LOCKED 2

// Stream action: there is nothing to do.
#define TW_STREAM_IDLE 0

// Stream action: load the chunk.
#define TW_STREAM_LOAD 1

// Stream action: unload the chunk.
#define TW_STREAM_UNLOAD 2

// Stream action, from a chunk view only: move the chunk to its `position`.
#define TW_STREAM_MOVE 3

// Stream action, from a chunk view only: steps remain, but the frame's time budget is spent.
#define TW_STREAM_DEFERRED 4

// Theme: a level of rock on earth.
#define TW_THEME_CAVE 0

// Theme: a level of brick on flagstone.
#define TW_THEME_DUNGEON 1

// Theme: a level of forest on grass.
#define TW_THEME_FOREST 2

// Theme: a level of water on sand.
#define TW_THEME_ISLANDS 3

// Theme: a level of lava on ash.
#define TW_THEME_VOLCANO 4

// Theme: a world's TW_LAYER_BIOME.
#define TW_THEME_WORLD_BIOMES 5

// Theme: a world's TW_LAYER_SURFACE, to lie over its biomes.
#define TW_THEME_WORLD_SURFACES 6

// Theme: a world's TW_LAYER_CAVE.
#define TW_THEME_WORLD_CAVES 7

// Scheme: 47 tiles, by sides and corners. A corner counts only with both its sides.
#define TW_SCHEME_BLOB 0

// Scheme: 16 tiles, by sides.
#define TW_SCHEME_EDGES 1

// Scheme: 16 tiles, one on each cell, by the corners of its blob mask, as in Godot's "Match Corners".
#define TW_SCHEME_CORNERS 2

// Scheme: 16 tiles, drawn half a tile up and left of the cells. Tile (x, y) lies on the top-left
// corner of cell (x, y), so a grid needs one more column and row of tiles than it has cells.
#define TW_SCHEME_DUAL_GRID 3

// Sheet order: Godot's 12 x 4 blob template.
#define TW_ORDER_GODOT 0

// Sheet order: GameMaker's 47-tile template.
#define TW_ORDER_GAMEMAKER_47 1

// Sheet order: GameMaker's 16-tile corner template.
#define TW_ORDER_GAMEMAKER_16 2

// Sheet order: the Tuts+ blob order, whose slot 0 is not used.
#define TW_ORDER_TUTSPLUS 3

// Sheet order: the 4 x 4 dual grid.
#define TW_ORDER_DUAL_GRID 4

// Sheet order: 16 edge tiles, numbered N 1, E 2, S 4, W 8.
#define TW_ORDER_EDGES 5

// Sheet order: 16 edge tiles, numbered N 1, W 2, E 4, S 8.
#define TW_ORDER_TUTSPLUS_EDGES 6

// The terrain of a map's floor, permanent or not.
#define TW_TERRAIN_FLOOR 0

// The terrain of a map's walls, permanent or not.
#define TW_TERRAIN_WALL 1

// What a cell with nothing to draw gets, unless its tileset has an empty tile of its own.
#define TW_NO_TILE 65535

// The most steps in one call. Cells times steps may also be at most 2^36.
#define TW_MAX_STEPS 100000

// Order: every cell reads the map as it was before the step.
#define TW_STEP_AT_ONCE 0

// Order: cells change one by one, down each column, columns left to right.
#define TW_STEP_IN_PLACE 1

// Job state: waiting for a thread, or at work.
#define TW_JOB_RUNNING 0

// Job state: finished.
#define TW_JOB_DONE 1

// Job state: ended with an error, which waiting for the job or taking its map returns.
#define TW_JOB_FAILED 2

// Job state: given up.
#define TW_JOB_CANCELLED 3

// The fewest tiles on one side of a world.
#define TW_MIN_WORLD_SIDE 32

// The most tiles on one side of a world.
#define TW_MAX_WORLD_SIDE 1048576

// The side of the squares in which a world is generated. Reads aligned to it do the least work.
#define TW_CHUNK_SIDE 64

// Surface: dry ground.
#define TW_SURFACE_LAND 0

// Surface: water below level 0.
#define TW_SURFACE_SEA 1

// Surface: running water, joined to the sea.
#define TW_SURFACE_RIVER 2

// Surface: one of the three steps down to a cave.
#define TW_SURFACE_STAIR 3

// Biome: cold.
#define TW_BIOME_TUNDRA 0

// Biome: temperate and dry.
#define TW_BIOME_GRASSLAND 1

// Biome: temperate or warm, and wet.
#define TW_BIOME_FOREST 2

// Biome: temperate, low and very wet.
#define TW_BIOME_SWAMP 3

// Biome: warm and dry, or hot.
#define TW_BIOME_DESERT 4

// Biome: the hottest regions.
#define TW_BIOME_VOLCANO 5

// Layer: the TW_BIOME_ value on land, and 6 for sea, 7 for river and 8 for stair.
#define TW_LAYER_TERRAIN 0

// Layer: the TW_SURFACE_ value.
#define TW_LAYER_SURFACE 1

// Layer: the TW_BIOME_ value.
#define TW_LAYER_BIOME 2

// Layer: the level plus 1, or 0 for any level below 0.
#define TW_LAYER_LEVEL 3

// Layer: the cave plane, as 0 for rock and 1 for floor.
#define TW_LAYER_CAVE 4

// Layer: the cave plane, as 0 for rock or the floor's depth.
#define TW_LAYER_CAVE_DEPTH 5

// Layer: 128 plus half the height.
#define TW_LAYER_HEIGHT 6

// Layer: the temperature.
#define TW_LAYER_TEMPERATURE 7

// Layer: the moisture.
#define TW_LAYER_MOISTURE 8

// Plane: all of a tile but its `cave_depth`.
#define TW_PLANE_SURFACE 0

// Plane: a tile's `cave_depth`.
#define TW_PLANE_CAVE 1

// Plane: add a cave's id to this for its dungeon.
#define TW_PLANE_DUNGEON 2

// TW_OK, or a negative TW_ERROR_ constant.
typedef int32_t TwStatus;

// Describes a sheet of starter art: one terrain in a built-in order, followed by rows of variants.
// Sheets of one order have one size, so they can be stacked.
typedef struct {
  // A TW_ORDER_ value.
  uint32_t order;
  // The terrain's TW_PALETTE_.
  uint32_t palette;
  // The TW_PALETTE_ that it lies on.
  uint32_t ground;
} TwSheet;

// The size of a sheet.
typedef struct {
  // In pixels.
  uint32_t width;
  // In pixels.
  uint32_t height;
  // The pixels on one side of a tile.
  uint32_t tile_size;
  // The number of places for tiles, unused ones included.
  uint32_t tile_count;
} TwSheetInfo;

// What one tile of a sheet is for.
typedef struct {
  // Its place in the sheet, counting row by row.
  uint32_t index;
  // The terrain's mask, or -1 for plain ground.
  int32_t mask;
  // How often it is drawn, among the tiles for the same mask.
  float weight;
} TwSheetTile;

// The tiles of one layer: for each terrain (0 to 255) and mask, the tile indices (0 to 65535)
// that can show it. A mask has the same bit for the same neighbour in every scheme.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwTileset;

// A bounded level.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwMap;

// A block of cells.
typedef struct {
  // The leftmost column.
  int32_t x;
  // The top row.
  int32_t y;
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
} TwRect;

// Describes your own grid of terrain ids.
typedef struct {
  // Where the grid lies: (0, 0), or its place in a larger world. Give a chunk a margin of one
  // cell, and its tiles agree with those of the next. At most 2^29 cells.
  TwRect bounds;
  // What lies outside: a terrain id, TW_OUTSIDE_NEAREST or TW_OUTSIDE_WRAP.
  uint32_t outside;
  // The width of a larger world that wraps, so that a place has the same variant on every lap; or 0.
  uint32_t period_x;
  // Its height, or 0.
  uint32_t period_y;
} TwTerrainGrid;

// A torus world. Any coordinate is valid, and wraps.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwWorld;

// The chunks that a scene shows of one world. It holds no tiles.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwChunkView;

// How a chunk view streams.
typedef struct {
  // The side of a chunk, from 1 to 4096 cells. A change reloads every chunk.
  uint32_t chunk_size;
  // The cells to load beyond each target's radius.
  uint32_t reach;
  // The zoom limit: each target's radius is clamped to this many cells.
  uint32_t max_radius;
  // How many cells a target may be from the scene's origin before a shift. 0 disables shifts.
  uint32_t shift_distance;
  // If not 0, a frame that begins with no chunk under a target ignores its time budget.
  uint32_t flush_after_teleport;
} TwChunkViewSettings;

// A cell's position.
typedef struct {
  // The column.
  int32_t x;
  // The row.
  int32_t y;
} TwPoint;

// A place that needs the chunks around it, such as a camera.
typedef struct {
  // The cell that it is on.
  TwPoint cell;
  // How many cells it needs to its left and right.
  uint32_t radius_x;
  // How many cells it needs above and below it.
  uint32_t radius_y;
} TwStreamTarget;

// Whether an update moves the objects in the scene.
typedef struct {
  // 1 if any object must move, or else 0.
  uint32_t is_shifted;
  // How many cells the first target moves. With one target, every object moves this far.
  TwPoint displacement;
} TwSceneShift;

// A loaded chunk, or a part of one.
typedef struct {
  // A small array index, which a later chunk reuses once this one is unloaded.
  uint32_t index;
  // The world cells that it shows, unwrapped. They are the same from load to unload.
  TwRect rect;
  // The scene cell of its top-left corner.
  TwPoint position;
} TwChunk;

// An action, and the chunk that it applies to.
typedef struct {
  // A TW_STREAM_ value.
  uint32_t action;
  // All zeros for TW_STREAM_IDLE and TW_STREAM_DEFERRED.
  TwChunk chunk;
} TwChunkStep;

// A recipe: a preset, its settings and a seed.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwGenerator;

// The outline of a map.
typedef struct {
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // Where the player begins: the top-left cell of a body as wide as the "clearance".
  // (-1, -1) on a map made from cells.
  TwPoint start;
  // Where the level ends, likewise.
  TwPoint exit;
  // The number of rooms. Caves have none.
  uint32_t room_count;
  // The number of links between rooms.
  uint32_t link_count;
} TwMapInfo;

// A place for something in the game.
typedef struct {
  // The top-left cell of a body as wide as the "clearance".
  TwPoint position;
  // Its tag's place among the map's tags.
  uint32_t tag;
  // The room that it lies in, or TW_NONE in a cave.
  int32_t room;
} TwTaggedPoint;

// One room of a dungeon.
typedef struct {
  // A TW_ROLE_ value.
  uint32_t role;
  // The block that it fills, or that its rough shape is drawn in. Corridors lie outside it.
  TwRect bounds;
  // A place near its middle: the top-left cell of a body as wide as the "clearance".
  TwPoint centre;
  // The fewest links from the start, without passing through a secret room.
  uint32_t depth;
  // Its place on a minimap: squares of the floor plan for "isaac", and cells for the others.
  TwRect plan;
  // The square of `plan` that an L-shaped room leaves out, or (-1, -1).
  TwPoint notch;
  // Which of the recipe's "prefabs" it is, or TW_NONE.
  int32_t prefab;
} TwRoom;

// The one way from a room straight into another.
typedef struct {
  // The room on the side of the start.
  uint32_t from;
  // The other room, which is at least as deep, or is secret.
  uint32_t to;
  // A TW_LINK_ value.
  uint32_t kind;
  // The door's cells: floor, one cell thick, with wall at both ends. Closing them cuts the link.
  TwRect door;
} TwLink;

// The key to one locked link.
typedef struct {
  // The top-left cell of a body as wide as the "clearance".
  TwPoint position;
  // The room that it lies in.
  uint32_t room;
  // The link that it opens.
  uint32_t link;
} TwKey;

// Plans which square chunks to load and unload around moving targets. It holds no tiles, and its
// coordinates never wrap.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwStreamer;

// One thing to do.
typedef struct {
  // A TW_STREAM_ value.
  uint32_t action;
  // The chunk's cells. Its x and y are multiples of the chunk size.
  TwRect rect;
} TwStreamStep;

// A stored grid of terrain ids.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwTerrainBuffer;

// One sheet of a theme, and the terrains that it draws.
typedef struct {
  // The terrain id that `palette` draws.
  uint32_t terrain;
  // The terrain's TW_PALETTE_.
  uint32_t palette;
  // The TW_PALETTE_ that it lies on.
  uint32_t ground;
  // The terrain id that this sheet's plain ground draws, or -1.
  int32_t ground_terrain;
  // The terrain to pass to tw_tileset_join() as `other`, or -1.
  int32_t joined_terrain;
  // 1 if `palette` is a wall, or else 0.
  uint32_t is_solid;
  // 1 if `palette` is water or lava, or else 0.
  uint32_t is_liquid;
} TwThemeSheet;

// The tiles of one rectangle of a layer, and which of them the engine has not set yet.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwTileBuffer;

// A cell whose tile the engine must set.
typedef struct {
  // The cell's index in the buffer's rectangle, row by row.
  uint32_t cell_index;
  // Its new tile.
  uint32_t tile;
} TwTileChange;

// The outline of a sheet order.
typedef struct {
  // The TW_SCHEME_ that it is made for. Dual-grid sheets also suit TW_SCHEME_CORNERS.
  uint32_t scheme;
  // The number of slots, unused ones included.
  uint32_t slot_count;
  // The slots in one row of the template.
  uint32_t columns;
  // The usual tile index of slot 0: 1 in GameMaker's orders, else 0.
  uint32_t first_tile;
} TwOrderInfo;

// The outline of a tileset.
typedef struct {
  // A TW_SCHEME_ value.
  uint32_t scheme;
  // What a cell with nothing to draw gets.
  uint32_t empty;
} TwTilesetInfo;

// A cellular automaton on eight neighbours.
typedef struct {
  // Bit n, for n from 0 to 8: a dead cell with n live neighbours comes alive.
  uint32_t birth;
  // Bit n: a live cell with n live neighbours stays alive.
  uint32_t survive;
  // Which kind is live: TW_CELL_FLOOR or TW_CELL_WALL.
  uint32_t alive;
  // What lies outside the map: a TW_EDGE_ value.
  uint32_t edge;
  // A TW_STEP_ value.
  uint32_t order;
} TwRule;

// Work on one of the library's threads. Where there are no threads, as in a browser, starting a
// job is an error.
typedef struct {
  // 0 is never valid.
  uint32_t id;
} TwJob;

// Fractal noise on a torus. The first octave has a mean of 0 and an RMS of 0.444.
typedef struct {
  // Picks the pattern.
  uint64_t seed;
  // The period along x, from 1 to TW_MAX_WORLD_SIDE.
  uint32_t width;
  // The period along y, likewise.
  uint32_t height;
  // The size of the first octave's lattice, from 0.25 to 1e9. Each later one has half the last's.
  float wavelength;
  // Each octave's amplitude as a share of the last's, from 0 to 4. Usually 0.5.
  float gain;
  // How many octaves are summed, from 1 to 24.
  uint32_t octaves;
} TwNoise;

// A position, step or size, in any unit: tiles, pixels or metres.
typedef struct {
  // To the right.
  double x;
  // Down.
  double y;
} TwVector;

// The outline of a world.
typedef struct {
  // The tiles around it from west to east.
  uint32_t width;
  // The tiles around it from the pole, at y = 0, over the equator and back.
  uint32_t height;
  // Where a player begins: on dry land in the temperate belt.
  TwPoint start;
} TwWorldInfo;

// One place in a world, on the surface and in the cave plane.
typedef struct {
  // The height of the ground, or of the bed under water.
  int16_t height;
  // floor((height - 3) / 14). Sea is below 0, and land is not.
  int8_t level;
  // A TW_SURFACE_ value.
  uint8_t surface;
  // A TW_BIOME_ value. Water has the biome of its climate too.
  uint8_t biome;
  // 0 to 255 stands for 0 to 1.
  uint8_t temperature;
  // 0 to 255 stands for 0 to 1.
  uint8_t moisture;
  // The cave plane: 0 is rock, and any other number is floor that many levels down.
  uint8_t cave_depth;
} TwTile;

// A chamber of a cave.
typedef struct {
  // Its middle.
  TwPoint centre;
  // Every tile this near to the centre is floor.
  uint32_t radius;
  // The depth of the floor at the centre.
  uint32_t depth;
} TwHall;

// A cave. Its positions are not wrapped: they lie together, on or near the rectangle that was
// asked for.
typedef struct {
  // The seed of its dungeon, for any level recipe.
  uint64_t dungeon_seed;
  // The entrance to its dungeon: the centre of the deepest hall.
  TwPoint dungeon_entrance;
  // The same number on every lap of the world, and no other cave's.
  uint32_t id;
  // The number of `halls`: always 8.
  uint32_t hall_count;
  // A square that holds all its floor.
  TwRect bounds;
  // The stairs on the surface, from the top step down. The cave's floor lies under all three.
  TwPoint stairs[3];
  // Two halls on each of four branches.
  TwHall halls[8];
} TwCave;

// Success.
#define TW_OK 0

// A pointer is NULL or misaligned.
#define TW_ERROR_POINTER -1

// A handle is freed, forged or of another kind.
#define TW_ERROR_HANDLE -2

// An argument has a value that the call does not take.
#define TW_ERROR_ARGUMENT -3

// A buffer is too short.
#define TW_ERROR_BUFFER -4

// A preset, setting or recipe is unknown, malformed or out of range.
#define TW_ERROR_RECIPE -5

// A size or an amount of work is past a stated limit.
#define TW_ERROR_LIMIT -6

// Memory ran out.
#define TW_ERROR_MEMORY -7

// The settings are valid, but no result can satisfy them.
#define TW_ERROR_IMPOSSIBLE -8

// Saved data is damaged or belongs to something else.
#define TW_ERROR_DATA -9

// The work was cancelled.
#define TW_ERROR_CANCELLED -10

// A fault in Tilewright, caught before it reached you. Please report it.
#define TW_ERROR_INTERNAL -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The ABI version of the library. It serves any header whose TW_ABI_VERSION is not greater.
uint32_t tw_abi_version(void);

// The message of this thread's latest error, or "" if it has had none. Never NULL.
//
// The text belongs to the library, and stays until this thread's next error.
const char *tw_last_error(void);

// Gets a sheet's size.
TwStatus tw_sheet_info(const TwSheet *sheet, TwSheetInfo *out);

// Draws a sheet: width x height x 4 bytes of red, green, blue and alpha, not premultiplied.
TwStatus tw_sheet_pixels(const TwSheet *sheet, uint8_t *bytes, size_t count);

// Lists the tiles that are drawn on a sheet.
TwStatus tw_sheet_tiles(const TwSheet *sheet, TwSheetTile *tiles, size_t count, size_t *total);

// Creates the tileset that draws a map with a sheet: its terrain for walls, its ground for floor.
TwStatus tw_sheet_tileset(const TwSheet *sheet, TwTileset *out);

// Adds a sheet's tiles to a tileset, numbered from `first`. The terrain `ground` gets the ground's,
// if the sheet has one.
TwStatus tw_sheet_add_to(const TwSheet *sheet,
                         TwTileset tileset,
                         uint32_t terrain,
                         uint32_t ground,
                         uint32_t first);

// Gets one cell's mask: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128. A bit is set where the
// neighbour is the same kind (floor or wall) as the cell; a corner counts only with both its sides.
// `edge` is a TW_EDGE_ value. A position outside the map is an error.
TwStatus tw_autotile_mask(TwMap map, int32_t x, int32_t y, uint32_t edge, uint8_t *out);

// Writes the tw_autotile_mask() of all width x height cells.
TwStatus tw_autotile_masks(TwMap map, uint32_t edge, uint8_t *masks, size_t count);

// Writes the tiles of any rectangle of a map, whose terrains are TW_TERRAIN_FLOOR and
// TW_TERRAIN_WALL. `edge` is a TW_EDGE_ value, and `seed` picks the variants. A NULL `rect` is the
// whole map: width x height tiles, or (width + 1) x (height + 1) on a dual grid.
TwStatus tw_autotile_map(TwTileset tileset,
                         TwMap map,
                         uint32_t edge,
                         uint64_t seed,
                         const TwRect *rect,
                         uint16_t *tiles,
                         size_t count);

// Writes the masks from which tw_autotile_map() chooses: in the tileset's scheme, with its joins.
TwStatus tw_autotile_map_masks(TwTileset tileset,
                               TwMap map,
                               uint32_t edge,
                               const TwRect *rect,
                               uint8_t *masks,
                               size_t count);

// As tw_autotile_map(), for your own terrain ids, one for each cell of the grid's bounds. `rect` is
// in the same coordinates as those bounds.
TwStatus tw_autotile_grid(TwTileset tileset,
                          const uint8_t *terrains,
                          const TwTerrainGrid *grid,
                          uint64_t seed,
                          const TwRect *rect,
                          uint16_t *tiles,
                          size_t count);

// Writes the masks from which tw_autotile_grid() chooses.
TwStatus tw_autotile_grid_masks(TwTileset tileset,
                                const uint8_t *terrains,
                                const TwTerrainGrid *grid,
                                const TwRect *rect,
                                uint8_t *masks,
                                size_t count);

// Lists the rectangles to tile again after the cells of `changed` have changed, in a map or grid
// that lies at `bounds`. There is at most one, or four if `wraps` is not 0.
TwStatus tw_autotile_affected(TwTileset tileset,
                              const TwRect *bounds,
                              uint32_t wraps,
                              const TwRect *changed,
                              TwRect *rects,
                              size_t count,
                              size_t *total);

// Creates a view of a world. It does not keep the world alive.
//
// - `origin_x`: the world column at scene cell (0, 0); any value.
// - `origin_y`: the world row there; any value.
// - `out`: the view, to free with tw_chunk_view_free().
TwStatus tw_chunk_view_new(TwWorld world, int32_t origin_x, int32_t origin_y, TwChunkView *out);

// Replaces the view's world, keeping its origin. If the size differs, every chunk is unloaded.
TwStatus tw_chunk_view_set_world(TwChunkView view, TwWorld world);

// Begins a frame: plans its steps, shifts the scene if needed, and prefetches in the background.
//
// - `settings`: they may differ at every update.
// - `targets`: at most 256, in scene cells, each with the radius that its camera shows. With a
//   `count` of 0 it may be NULL, and every chunk is to be unloaded.
// - `out`: whether to move your objects by tw_chunk_view_get_displacement().
TwStatus tw_chunk_view_update(TwChunkView view,
                              const TwChunkViewSettings *settings,
                              const TwStreamTarget *targets,
                              size_t count,
                              TwSceneShift *out);

// Gets how far the latest update moves an object, or a target.
//
// - `x`: the object's scene column before that update; any value.
// - `y`: its scene row; any value.
// - `out`: the displacement, in cells.
TwStatus tw_chunk_view_get_displacement(TwChunkView view, int32_t x, int32_t y, TwPoint *out);

// Takes the next step, which counts as done. Call it until the action is TW_STREAM_IDLE or
// TW_STREAM_DEFERRED. A shift's unloads come first, then its moves, and neither is ever deferred.
//
// - `elapsed_ms`: the milliseconds since this frame's update began.
// - `budget_ms`: the milliseconds that the frame may take, or infinity. It gets at least one step.
// - `out`: the step.
TwStatus tw_chunk_view_take_step(TwChunkView view, double elapsed_ms, double budget_ms, TwChunkStep *out);

// Makes the next steps unload every chunk. The update after them loads the chunks again.
TwStatus tw_chunk_view_unload_all(TwChunkView view);

// Makes the next steps unload every chunk, and chooses the world cell at scene cell (0, 0).
//
// - `origin_x`: the world column; any value.
// - `origin_y`: the world row; any value.
TwStatus tw_chunk_view_reset_origin(TwChunkView view, int32_t origin_x, int32_t origin_y);

// Gets the world cell that a scene cell shows. That of (0, 0) is the view's origin.
//
// - `x`: the scene column; any value.
// - `y`: the scene row; any value.
// - `out`: the world cell, unwrapped.
TwStatus tw_chunk_view_get_world_cell(TwChunkView view, int32_t x, int32_t y, TwPoint *out);

// Gets the scene cell that shows a world cell: in the chunk that the latest step loads if that
// contains it, and otherwise the copy that is nearest to a target.
//
// - `x`: the world column, wrapped or not.
// - `y`: the world row, wrapped or not.
// - `out`: the scene cell.
TwStatus tw_chunk_view_get_scene_cell(TwChunkView view, int32_t x, int32_t y, TwPoint *out);

// Lists the loaded chunks.
//
// - `chunks`: the chunks, row by row.
TwStatus tw_chunk_view_list_chunks(TwChunkView view, TwChunk *chunks, size_t count, size_t *total);

// Lists what to paint again after an edit, in every loaded period of the world.
//
// - `changed`: the world cells that have changed, wrapped or not.
// - `chunks`: for each affected chunk, its index and the part of it to paint.
TwStatus tw_chunk_view_list_affected(TwChunkView view,
                                     const TwRect *changed,
                                     TwChunk *chunks,
                                     size_t count,
                                     size_t *total);

// Frees a chunk view.
TwStatus tw_chunk_view_free(TwChunkView view);

// Creates a generator from a preset, such as "cave". tw_preset_name() lists them all.
TwStatus tw_generator_new(const char *preset, uint64_t seed, TwGenerator *out);

// Creates a generator from a recipe's JSON, of at most 32 MiB.
TwStatus tw_generator_from_json(const char *json, TwGenerator *out);

// Changes a setting, or the "seed".
//
// `value` is a number, "true", "false", a word, or JSON for a list. A key such as
// "passes.0.steps" reaches into a list.
TwStatus tw_generator_set(TwGenerator generator, const char *key, const char *value);

// Pins cells of a cave before it is generated, by setting "pins" from a map of at most 4096 a side.
//
// The map's permanent cells are kept, from the cave's top-left corner. The rest are generated.
TwStatus tw_generator_pin(TwGenerator generator, TwMap map);

// Writes a setting's value, in the form that tw_generator_set() takes.
TwStatus tw_generator_get(TwGenerator generator, const char *key, char *text, size_t count, size_t *total);

// Writes the complete recipe as JSON. Store this to get the same map from later releases.
TwStatus tw_generator_to_json(TwGenerator generator, char *text, size_t count, size_t *total);

// Generates the recipe's level, or samples of its world, and writes a line of hashes of the result.
// Machines and releases that write the same line generate the same map. 512 bytes always hold it.
TwStatus tw_generator_digest(TwGenerator generator, char *text, size_t count, size_t *total);

// Gets 1 if the preset is a world to open, or 0 if it is a level to build.
TwStatus tw_generator_is_world(TwGenerator generator, uint32_t *out);

// Frees a generator. Its maps and worlds live on.
TwStatus tw_generator_free(TwGenerator generator);

// Gets the number of presets.
TwStatus tw_preset_count(uint32_t *out);

// Writes a preset's name, for tw_generator_new().
TwStatus tw_preset_name(uint32_t index, char *text, size_t count, size_t *total);

// Writes the JSON Schema of a preset's recipes, with each setting's type, range, default and
// help. If `preset` is NULL, writes a schema that is `oneOf` every preset's.
TwStatus tw_recipe_schema(const char *preset, char *text, size_t count, size_t *total);

// Builds the generator's level: any bounded map, caves included.
TwStatus tw_dungeon_build(TwGenerator generator, TwMap *out);

// Creates a map from width x height TW_CELL_ values.
TwStatus tw_map_from_cells(const uint8_t *cells, uint32_t width, uint32_t height, TwMap *out);

// Gets a map's size, start, exit and counts.
TwStatus tw_map_info(TwMap map, TwMapInfo *out);

// Gets the `edge` that suits a map: TW_EDGE_WRAP if it was built to wrap, else TW_EDGE_WALL.
TwStatus tw_map_edge(TwMap map, uint32_t *out);

// Gets the seed that a map was built from, or 0 for one made from cells. The engine plugins pick
// its tiles' variants with it.
TwStatus tw_map_seed(TwMap map, uint64_t *out);

// Copies out all width x height TW_CELL_ values.
TwStatus tw_map_read(TwMap map, uint8_t *cells, size_t count);

// Gets one TW_CELL_ value. A position outside the map is an error.
TwStatus tw_map_cell(TwMap map, int32_t x, int32_t y, uint8_t *out);

// Changes one cell, permanent or not, to a TW_CELL_ value.
TwStatus tw_map_set_cell(TwMap map, int32_t x, int32_t y, uint32_t cell);

// As tw_map_set_cell(), for a rectangle, such as a door to close or open. All of it must lie on
// the map.
TwStatus tw_map_fill(TwMap map, const TwRect *rect, uint32_t cell);

// Turns a TW_CELL_WALL into floor, and gets 1. Floor, permanent wall and any place outside the map
// stay as they are, and get 0. In a map from tw_world_dungeon(), the world records the edit.
TwStatus tw_map_dig(TwMap map, int32_t x, int32_t y, uint32_t *out);

// Frees a map.
TwStatus tw_map_free(TwMap map);

// Lists the prefabs' markers, then the scattered points in the order of the "points" setting.
TwStatus tw_map_points(TwMap map, TwTaggedPoint *points, size_t count, size_t *total);

// Gets the number of tags: the prefabs' marker characters, then the tags in "points", each once.
// Their numbers depend on the recipe's settings, not on its seed.
TwStatus tw_map_tag_count(TwMap map, uint32_t *out);

// Writes a tag's text.
TwStatus tw_map_tag(TwMap map, uint32_t tag, char *text, size_t count, size_t *total);

// Lists the rooms, secret ones included. A room's number is its place here. Caves have none.
TwStatus tw_map_rooms(TwMap map, TwRoom *rooms, size_t count, size_t *total);

// Lists the links and their doors. Rooms meet in no other way.
TwStatus tw_map_links(TwMap map, TwLink *links, size_t count, size_t *total);

// Lists one key for each locked link, in the order that a player meets the locks.
TwStatus tw_map_keys(TwMap map, TwKey *keys, size_t count, size_t *total);

// Lists the doorways from rooms into their own corridors, which only "rooms_and_mazes" has.
// With the links' doors, they are all the openings in its rooms' walls.
TwStatus tw_map_arches(TwMap map, TwRect *arches, size_t count, size_t *total);

// Works out the room number of all width x height cells, as the level was built.
//
// A room owns its corridors up to their doors, and a door belongs to its link's `from` room.
// Walls, and all of a cave, are TW_NONE.
TwStatus tw_map_room_layer(TwMap map, int32_t *layer, size_t count);

// Gets one cell's value in tw_map_room_layer(). Outside the map it is TW_NONE.
TwStatus tw_map_room_at(TwMap map, int32_t x, int32_t y, int32_t *out);

// Writes the fields that an editor shows for the recipe `json`, as a JSON array. Each has its
// dotted key, kind, value, default, limits, help and children: docs/settings.md lists them.
//
// `schema` is NULL for a recipe. Otherwise it is a JSON Schema of other settings, which `json`
// holds. Each text is at most 32 MiB.
TwStatus tw_recipe_describe_fields(const char *schema,
                                   const char *json,
                                   char *text,
                                   size_t count,
                                   size_t *total);

// Writes the complete recipe `json` with the setting at the dotted `key` changed to `value_json`.
//
// "null" clears an optional setting, and setting a union's "type" switches its variant. `schema`
// is as in tw_recipe_describe_fields(), and may be NULL.
TwStatus tw_recipe_set_value(const char *schema,
                             const char *json,
                             const char *key,
                             const char *value_json,
                             char *text,
                             size_t count,
                             size_t *total);

// Gets the number of steps that the build recorded: 0 unless the "stages" setting was on.
TwStatus tw_map_stage_count(TwMap map, uint32_t *out);

// Creates a map of the cells as they were after a step. Free it with tw_map_free().
TwStatus tw_map_stage(TwMap map, uint32_t index, TwMap *out);

// Writes a step's short name.
TwStatus tw_map_stage_name(TwMap map, uint32_t index, char *text, size_t count, size_t *total);

// Writes one line on what a step does.
TwStatus tw_map_stage_help(TwMap map, uint32_t index, char *text, size_t count, size_t *total);

// Creates a streamer for chunks of 1 to 4096 cells a side. A chunk stays loaded until it is
// `margin` cells beyond every target's radius.
TwStatus tw_streamer_new(uint32_t chunk_size, uint32_t margin, TwStreamer *out);

// Replaces the targets: at most 256, which reach at most 65,536 chunks. Call it every frame.
// With a `count` of 0, `targets` may be NULL, and every chunk is to be unloaded.
TwStatus tw_streamer_set_targets(TwStreamer streamer, const TwStreamTarget *targets, size_t count);

// Generates a world's land beyond the targets in the background, so that loading its chunks only
// copies them. Call it every frame, after tw_streamer_set_targets(). It never waits.
TwStatus tw_streamer_prefetch(TwStreamer streamer, TwWorld world);

// Takes the next step, which counts as done. Loads come nearest first, and take turns with
// unloads. Call it until the action is TW_STREAM_IDLE, or the frame's time is spent.
TwStatus tw_streamer_next(TwStreamer streamer, TwStreamStep *out);

// Lists the chunks that are still to be loaded, nearest first.
TwStatus tw_streamer_pending(TwStreamer streamer, TwRect *rects, size_t count, size_t *total);

// Lists the chunks that are loaded, row by row.
TwStatus tw_streamer_loaded(TwStreamer streamer, TwRect *rects, size_t count, size_t *total);

// Lists the part of each loaded chunk to tile again after the cells of `changed` have changed.
// `period_x` and `period_y` are the size of a world that wraps, to cover every lap of it; or 0.
TwStatus tw_streamer_affected(TwStreamer streamer,
                              const TwRect *changed,
                              uint32_t period_x,
                              uint32_t period_y,
                              TwRect *rects,
                              size_t count,
                              size_t *total);

// Forgets all chunks and targets, without any step: for when you have dropped them all yourself.
TwStatus tw_streamer_clear(TwStreamer streamer);

// Frees a streamer.
TwStatus tw_streamer_free(TwStreamer streamer);

// Creates a terrain buffer from a copy of your ids.
//
// - `grid`: its bounds and surroundings.
// - `terrains`: exactly one id for each cell of those bounds, row by row.
// - `out`: the buffer, to free with tw_terrain_buffer_free().
TwStatus tw_terrain_buffer_new(const TwTerrainGrid *grid,
                               const uint8_t *terrains,
                               size_t count,
                               TwTerrainBuffer *out);

// Gets one cell's terrain.
//
// - `x`: a column within the bounds.
// - `y`: a row within the bounds.
// - `out`: the terrain id.
TwStatus tw_terrain_buffer_get_cell(TwTerrainBuffer terrain_buffer, int32_t x, int32_t y, uint8_t *out);

// Changes one cell's terrain.
//
// - `x`: a column within the bounds.
// - `y`: a row within the bounds.
// - `terrain`: an id from 0 to 255.
TwStatus tw_terrain_buffer_set_cell(TwTerrainBuffer terrain_buffer, int32_t x, int32_t y, uint32_t terrain);

// Writes every cell's terrain.
//
// - `terrains`: one id for each cell of the bounds, row by row.
TwStatus tw_terrain_buffer_read_terrains(TwTerrainBuffer terrain_buffer, uint8_t *terrains, size_t count);

// Writes the tiles that tw_autotile_grid() gives for the stored ids.
//
// - `seed`: picks the variants; any value.
// - `rect`: at most 2^29 cells in the coordinates of the bounds, or NULL for the whole grid.
// - `tiles`: one for each cell of `rect`, row by row.
TwStatus tw_terrain_buffer_read_tiles(TwTerrainBuffer terrain_buffer,
                                      TwTileset tileset,
                                      uint64_t seed,
                                      const TwRect *rect,
                                      uint16_t *tiles,
                                      size_t count);

// Writes the masks from which tw_terrain_buffer_read_tiles() chooses.
//
// - `rect`: at most 2^29 cells in the coordinates of the bounds, or NULL for the whole grid.
// - `masks`: one for each cell of `rect`, row by row.
TwStatus tw_terrain_buffer_read_masks(TwTerrainBuffer terrain_buffer,
                                      TwTileset tileset,
                                      const TwRect *rect,
                                      uint8_t *masks,
                                      size_t count);

// Frees a terrain buffer.
TwStatus tw_terrain_buffer_free(TwTerrainBuffer terrain_buffer);

// Lists the sheets of a theme.
//
// - `theme`: a TW_THEME_ value.
// - `sheets`: at most 5.
TwStatus tw_theme_list_sheets(uint32_t theme, TwThemeSheet *sheets, size_t count, size_t *total);

// Creates the tile buffer of an empty layer.
//
// - `rect`: the cells that it covers, in the coordinates of what it draws; at most 2^29.
// - `empty_tile`: the engine's tile for an empty cell, from 0 to 65535. It replaces TW_NO_TILE.
// - `out`: the buffer, to free with tw_tile_buffer_free().
TwStatus tw_tile_buffer_new(const TwRect *rect, uint32_t empty_tile, TwTileBuffer *out);

// Declares what the layer shows now, and drops the pending changes.
//
// - `tiles`: exactly one for each cell of the buffer, row by row.
TwStatus tw_tile_buffer_reset_tiles(TwTileBuffer buffer, const uint16_t *tiles, size_t count);

// Draws the tiles of tw_autotile_map() into a buffer.
//
// - `edge`: a TW_EDGE_ value.
// - `seed`: picks the variants; any value.
// - `changed`: the map's cells that have changed, or NULL to draw every cell.
TwStatus tw_tile_buffer_draw_map(TwTileBuffer buffer,
                                 TwTileset tileset,
                                 TwMap map,
                                 uint32_t edge,
                                 uint64_t seed,
                                 const TwRect *changed);

// Draws the tiles of tw_terrain_buffer_read_tiles() into a buffer.
//
// - `seed`: picks the variants; any value.
// - `changed`: the cells of `terrain_buffer` that have changed, or NULL to draw every cell.
TwStatus tw_tile_buffer_draw_terrains(TwTileBuffer buffer,
                                      TwTileset tileset,
                                      TwTerrainBuffer terrain_buffer,
                                      uint64_t seed,
                                      const TwRect *changed);

// Draws the tiles of tw_autotile_world() into a buffer.
//
// - `layer`: a TW_LAYER_ value.
// - `seed`: picks the variants; any value.
// - `changed`: the world's cells that have changed, in any period, or NULL to draw every cell.
TwStatus tw_tile_buffer_draw_world(TwTileBuffer buffer,
                                   TwTileset tileset,
                                   TwWorld world,
                                   uint32_t layer,
                                   uint64_t seed,
                                   const TwRect *changed);

// Gets the number of changes that are not taken yet.
//
// - `out`: that number, in cells.
TwStatus tw_tile_buffer_count_changes(TwTileBuffer buffer, uint32_t *out);

// Takes as many pending changes as fit, from the top row down. They count as made.
//
// - `changes`: receives at most `count` changes.
// - `out`: the number of changes that were written.
TwStatus tw_tile_buffer_take_changes(TwTileBuffer buffer, TwTileChange *changes, size_t count, uint32_t *out);

// Frees a tile buffer.
TwStatus tw_tile_buffer_free(TwTileBuffer buffer);

// Gets the outline of a TW_ORDER_.
TwStatus tw_order_info(uint32_t order, TwOrderInfo *out);

// Lists the mask of each slot of a TW_ORDER_, with -1 for a slot that is not used.
TwStatus tw_order_masks(uint32_t order, int32_t *masks, size_t count, size_t *total);

// Creates a tileset with a TW_SCHEME_ and no tiles.
TwStatus tw_tileset_new(uint32_t scheme, TwTileset *out);

// Creates a tileset for a sheet that holds one terrain in a TW_ORDER_. In GameMaker's orders the
// tiles count from 1, and the empty tile is 0.
TwStatus tw_tileset_from_order(uint32_t order, uint32_t terrain, TwTileset *out);

// Gets a tileset's scheme and empty tile.
TwStatus tw_tileset_info(TwTileset tileset, TwTilesetInfo *out);

// Adds a tile for one mask. Several for the same mask are variants, drawn in proportion to their
// weights.
TwStatus tw_tileset_add_tile(TwTileset tileset, uint32_t terrain, uint32_t mask, uint32_t tile, float weight);

// Adds a tile for every mask that has none of its own: all that plain ground needs.
TwStatus tw_tileset_add_plain(TwTileset tileset, uint32_t terrain, uint32_t tile, float weight);

// Adds a TW_ORDER_ template whose first slot is tile `first`. If it is a block within a wider
// sheet, `columns` is that sheet's width in tiles; with 0, the tiles are numbered in one run.
TwStatus tw_tileset_add_sheet(TwTileset tileset,
                              uint32_t terrain,
                              uint32_t order,
                              uint32_t first,
                              uint32_t columns);

// Adds a tile for each slot of a TW_ORDER_. `count` must be its number of slots, and TW_NO_TILE
// leaves a slot out.
TwStatus tw_tileset_add_table(TwTileset tileset,
                              uint32_t terrain,
                              uint32_t order,
                              const uint16_t *tiles,
                              size_t count,
                              float weight);

// Makes `terrain` treat `other` as more of itself, and draw no rim against it. That is one way only.
TwStatus tw_tileset_join(TwTileset tileset, uint32_t terrain, uint32_t other);

// Changes what a cell with nothing to draw gets.
TwStatus tw_tileset_set_empty(TwTileset tileset, uint32_t tile);

// Lists the masks that a terrain has no tile for: at most 47. Each is drawn with the tiles of the
// nearest mask that has some.
TwStatus tw_tileset_missing(TwTileset tileset, uint32_t terrain, uint8_t *masks, size_t count, size_t *total);

// Reads a painted layer back. For each of `count` tiles, writes the terrain that it shows, or
// `other` if the tileset does not have it.
TwStatus tw_tileset_terrains_of(TwTileset tileset,
                                const uint16_t *tiles,
                                uint32_t other,
                                uint8_t *terrains,
                                size_t count);

// Frees a tileset.
TwStatus tw_tileset_free(TwTileset tileset);

// Gets the highest tile index that a tileset can draw, to check it against an engine's sheet.
//
// - `out`: that index, counting the empty tile unless it is TW_NO_TILE; 0 if there is no tile.
TwStatus tw_tileset_get_max_tile(TwTileset tileset, uint32_t *out);

// Works out the distance from the start, in side steps, of all width x height cells as they are
// now. Doors count as open until you fill them. Cells out of reach are TW_NONE.
TwStatus tw_map_distance_layer(TwMap map, int32_t *layer, size_t count);

// As tw_map_distance_layer(), from any cell: from the player's, it leads every enemy to them.
TwStatus tw_map_distance_layer_from(TwMap map, int32_t x, int32_t y, int32_t *layer, size_t count);

// Lists the cells of a shortest walk in side steps, with both its ends, over the cells as they are
// now. There are none if there is no way, and never more than the map has.
TwStatus tw_map_path(TwMap map,
                     int32_t from_x,
                     int32_t from_y,
                     int32_t to_x,
                     int32_t to_y,
                     TwPoint *points,
                     size_t count,
                     size_t *total);

// Makes a rule from text such as "B5678/S45678", with wall alive, wall outside and all cells
// changing at once.
TwStatus tw_rule_parse(const char *text, TwRule *out);

// Runs steps of an automaton on a map. Permanent cells count as neighbours and never change.
//
// Only cells change, so the level may no longer be joined, and its start may be wall.
TwStatus tw_ca_step(TwMap map, const TwRule *rule, uint32_t steps);

// As tw_ca_step(), with RogueBasin's two-radius test, which plants walls in wide open space.
//
// A cell also becomes wall if its 5 x 5 block, without the corners, has fewer than
// `min_wide_walls` walls. That is 0 (off) to 21; RogueBasin uses 3. It needs TW_STEP_AT_ONCE.
TwStatus tw_ca_step_wide(TwMap map, const TwRule *rule, uint32_t min_wide_walls, uint32_t steps);

// Starts tw_dungeon_build() in the background, with the generator's settings as they are now.
TwStatus tw_job_build(TwGenerator generator, TwJob *out);

// Starts tw_world_prefetch() in the background. Freeing the world cancels it.
TwStatus tw_job_prefetch(TwWorld world, const TwRect *rect, TwJob *out);

// Gets a job's TW_JOB_ state, without waiting.
TwStatus tw_job_poll(TwJob job, uint32_t *out);

// Waits until a job has ended, and returns its error if it had one.
TwStatus tw_job_wait(TwJob job);

// Gives up a job, unless it has ended already. It must still be freed.
TwStatus tw_job_cancel(TwJob job);

// Takes the map of a finished build, once, or returns the error that the job ended with. It does
// not wait: a job that is still running is an error.
TwStatus tw_job_take_map(TwJob job, TwMap *out);

// Frees a job, cancelling it if it is running.
TwStatus tw_job_free(TwJob job);

// Cancels every job, and returns when all the library's threads have ended. Once a job has been
// started, the library cannot be unloaded until this is called. New jobs may be started afterwards.
TwStatus tw_jobs_stop(void);

// Writes the noise of any rectangle. Coordinates wrap.
TwStatus tw_noise_read(const TwNoise *noise, const TwRect *rect, float *values, size_t count);

// Gets the same place with each coordinate from 0 up to, but not including, the torus's size.
TwStatus tw_torus_wrap(const TwVector *size, const TwVector *point, TwVector *out);

// Gets the shortest step from one point to another.
TwStatus tw_torus_difference(const TwVector *size, const TwVector *from, const TwVector *to, TwVector *out);

// Gets the length of the shortest step from one point to another.
TwStatus tw_torus_distance(const TwVector *size, const TwVector *from, const TwVector *to, double *out);

// Gets the copy of a point that is nearest to a viewer: where that camera should draw it.
TwStatus tw_torus_nearest(const TwVector *size, const TwVector *point, const TwVector *viewer, TwVector *out);

// Opens the generator's world. Its preset must be "world" or "world_small".
TwStatus tw_world_open(TwGenerator generator, TwWorld *out);

// Gets a world's size and start.
TwStatus tw_world_info(TwWorld world, TwWorldInfo *out);

// Gets one tile.
TwStatus tw_world_tile(TwWorld world, int32_t x, int32_t y, TwTile *out);

// Gets one tile's value in a TW_LAYER_.
TwStatus tw_world_value(TwWorld world, int32_t x, int32_t y, uint32_t layer, uint8_t *out);

// Writes the tiles of any rectangle.
TwStatus tw_world_read(TwWorld world, const TwRect *rect, TwTile *tiles, size_t count);

// Writes one byte for each tile of any rectangle: its value in a TW_LAYER_.
TwStatus tw_world_read_layer(TwWorld world, const TwRect *rect, uint32_t layer, uint8_t *bytes, size_t count);

// Generates a rectangle into the cache, so that reading it later is a copy. A rectangle that the
// cache cannot hold is an error.
TwStatus tw_world_prefetch(TwWorld world, const TwRect *rect);

// Reduces a rectangle to width x height tiles, each side from 1 to 65,536, at a cost set by their
// number. At up to 4 tiles to the side of a pixel, each is the tile at the pixel's centre. Beyond
// that it is a close estimate without caves or edits, and beyond 16 without rivers.
TwStatus tw_world_overview(TwWorld world,
                           const TwRect *rect,
                           uint32_t width,
                           uint32_t height,
                           TwTile *tiles,
                           size_t count);

// As tw_world_overview(), but draws a TW_LAYER_, as 4 bytes a pixel: red, green, blue and alpha.
// TW_LAYER_TERRAIN is a shaded map.
TwStatus tw_world_picture(TwWorld world,
                          const TwRect *rect,
                          uint32_t width,
                          uint32_t height,
                          uint32_t layer,
                          uint8_t *rgba,
                          size_t count);

// Lists the caves whose bounds meet a rectangle of at most 2^30 tiles, each once.
TwStatus tw_world_caves(TwWorld world, const TwRect *rect, TwCave *caves, size_t count, size_t *total);

// Writes the tiles that draw any rectangle of a world, with a TW_LAYER_'s values as terrain ids.
// They agree with those of the rectangles around it, and across the seams. `seed` picks the variants.
TwStatus tw_autotile_world(TwTileset tileset,
                           TwWorld world,
                           uint32_t layer,
                           uint64_t seed,
                           const TwRect *rect,
                           uint16_t *tiles,
                           size_t count);

// Writes the masks from which tw_autotile_world() chooses.
TwStatus tw_autotile_world_masks(TwTileset tileset,
                                 TwWorld world,
                                 uint32_t layer,
                                 const TwRect *rect,
                                 uint8_t *masks,
                                 size_t count);

// Frees a world, with its cache and its edits.
TwStatus tw_world_free(TwWorld world);

// Replaces the surface at a position. The tile's `level` is worked out from its `height`, and its
// `cave_depth` is ignored. A world holds at most 2^24 edits.
TwStatus tw_world_set_tile(TwWorld world, int32_t x, int32_t y, const TwTile *tile);

// Digs the cave plane to a depth from 1 to 255, or fills it with 0.
TwStatus tw_world_set_cave_depth(TwWorld world, int32_t x, int32_t y, uint32_t depth);

// Records a TW_CELL_ value in the dungeon of the cave with this id, for tw_world_dungeon() to apply.
// Once that dungeon has been built, a position outside it is TW_ERROR_ARGUMENT.
TwStatus tw_world_set_dungeon_cell(TwWorld world, uint32_t cave, int32_t x, int32_t y, uint32_t cell);

// Builds a generator's level with the seed of a cave's dungeon, and applies that dungeon's edits.
// tw_map_dig() on the map records an edit in the world. Once the dungeon has edits, a generator
// that gives other cells is TW_ERROR_DATA.
TwStatus tw_world_dungeon(TwWorld world, uint32_t cave, TwGenerator generator, TwMap *out);

// Writes the JSON of the level recipe that a dungeon's edits belong to, with the dungeon's seed.
// The text is empty if the dungeon has no edits, or their level is not yet known.
TwStatus tw_world_get_dungeon_recipe(TwWorld world, uint32_t cave, char *text, size_t count, size_t *total);

// Removes every edit of a cave's dungeon, after which any level generator can build it.
TwStatus tw_world_clear_dungeon_edits(TwWorld world, uint32_t cave);

// Removes the edit at a position of a TW_PLANE_, if there is one.
TwStatus tw_world_revert(TwWorld world, uint32_t plane, int32_t x, int32_t y);

// Removes every edit.
TwStatus tw_world_clear_edits(TwWorld world);

// Gets the number of positions that are edited, in all planes.
TwStatus tw_world_edit_count(TwWorld world, uint32_t *out);

// Writes the world's recipe and every edit, as bytes for tw_world_load_edits() or
// tw_world_open_save().
TwStatus tw_world_save_edits(TwWorld world, uint8_t *bytes, size_t count, size_t *total);

// Replaces every edit with those of a save of `count` bytes. A save that is damaged, or is from a
// world with another seed or other settings, is TW_ERROR_DATA, and the edits stay as they were.
TwStatus tw_world_load_edits(TwWorld world, const uint8_t *bytes, size_t count);

// As tw_world_load_edits(), but accepts a save from a world with other settings or another seed.
// Gets the number of edits that it skipped: those outside this world, and those of a dungeon that
// is known to have had another seed.
TwStatus tw_world_migrate_edits(TwWorld world, const uint8_t *bytes, size_t count, uint32_t *out);

// Opens the world in a save of `count` bytes, with its edits. A save from release 0.1.0 holds no
// recipe, and is TW_ERROR_DATA.
TwStatus tw_world_open_save(const uint8_t *bytes, size_t count, TwWorld *out);

// Creates a generator from the world recipe in a save of `count` bytes, with the default
// "cache_megabytes". A save from release 0.1.0 holds no recipe, and is TW_ERROR_DATA.
TwStatus tw_generator_from_save(const uint8_t *bytes, size_t count, TwGenerator *out);

// Gets 1 if both generators are worlds with the same seed and the same settings, apart from
// "cache_megabytes". Otherwise gets 0.
TwStatus tw_generator_is_same_world(TwGenerator generator, TwGenerator other, uint32_t *out);

// Opens the generator's world with a copy of every edit of `world`, which stays open. It is
// TW_ERROR_DATA if tw_world_migrate_edits() would skip an edit. If the tiles are the same, maps
// from tw_world_dungeon() record digging in the new world.
TwStatus tw_world_reopen(TwWorld world, TwGenerator generator, TwWorld *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEWRIGHT_H */
