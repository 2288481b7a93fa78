// The self-test. Each check covers one thing that Tilewright assumes about the GameMaker runner.

/// @desc Runs every check in a room with the tile layers "Walls" and "Floor".
/// @returns {Array<String>} The runtime's version, one line for each check, and a summary.
function sample_run_checks() {
    var _checks = [
        ["native library loads", sample_check_library],
        ["generation is deterministic", sample_check_digest],
        ["64-bit seeds", sample_check_seeds],
        ["settings and UTF-8 text", sample_check_settings],
        ["errors", sample_check_errors],
        ["buffers", sample_check_buffers],
        ["structs", sample_check_structs],
        ["background jobs", sample_check_jobs],
        ["painting and digging", sample_check_painting],
        ["tile collisions", sample_check_collisions],
        ["layer handles", sample_check_layer_handles],
        ["world saves", sample_check_saves],
        ["world view, callbacks and origin shift", sample_check_world_view]
    ];
    var _report = ["GameMaker runtime " + GM_runtime_version + (code_is_compiled() ? ", YYC" : ", VM")];
    var _failure_count = 0;
    for (var _i = 0; _i < array_length(_checks); _i++) {
        var _check = _checks[_i][1];
        try {
            _check();
            array_push(_report, "PASS " + _checks[_i][0]);
        } catch (_error) {
            _failure_count++;
            array_push(_report, "FAIL " + _checks[_i][0] + ": " + (is_string(_error) ? _error : struct_get(_error, "message")));
        }
    }
    tilemap_clear(layer_tilemap_get_id("Walls"), 0);
    array_push(_report, "Tilewright self-test: " + ((_failure_count == 0) ? "PASS" : "FAIL"));
    return _report;
}

/// @desc Throws unless two values are equal.
/// @param {String} _name
/// @param {Any} _actual
/// @param {Any} _expected
function sample_assert_equal(_name, _actual, _expected) {
    if (_actual != _expected) {
        throw _name + " is " + string(_actual) + ", expected " + string(_expected);
    }
}

/// @returns {Struct.TwMap} A 4 x 3 map of wall, with floor at (1, 1).
function sample_create_small_map() {
    return tw_map_from_cells([1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1], 4, 3);
}

/// @returns {Struct.TwWorld}
function sample_open_small_world() {
    return tw_generator_from_preset("world_small", 7, { width: 256, height: 256 }).open_world();
}

function sample_check_library() {
    sample_assert_equal("tw_abi_version()", tw_abi_version(), TW_ABI_VERSION);
}

function sample_check_digest() {
    var _expected = "cells:f5cec913 ends:312ccb55 rooms:1782c025 points:51d8e999 masks:2f377a70 tiles:71415d1f";
    sample_assert_equal("the digest", tw_generator_from_preset("cave", 7).digest(), _expected);
}

function sample_check_seeds() {
    var _seed = "1152921504606846977";
    sample_assert_equal("an int64 seed", tw_generator_from_preset("cave", int64(_seed)).get("seed"), _seed);
    sample_assert_equal("a seed in a struct", tw_generator_from_json({ preset: "cave", seed: int64(_seed) }).get("seed"), _seed);
}

function sample_check_settings() {
    var _generator = tw_generator_from_preset("cave", 7, { wrap: true, wall_fraction: 0.47, points: [{ tag: "épée", count: 2 }] });
    sample_assert_equal("wrap", _generator.get("wrap"), true);
    sample_assert_equal("wall_fraction", _generator.get("wall_fraction"), 0.47);
    sample_assert_equal("the number of points", array_length(_generator.build_dungeon().points("épée")), 2);
}

function sample_check_errors() {
    var _thrown = { status: TW_OK, script: "" };
    try {
        tw_generator_from_preset("cave", 7, { widht: 60 });
    } catch (_error) {
        _thrown = _error;
    }
    sample_assert_equal("the status", _thrown.status, TW_ERROR_RECIPE);
    sample_assert_equal("whether `script` names the caller", string_pos("sample_check_errors", _thrown.script) > 0, true);
}

function sample_check_buffers() {
    var _cells = sample_create_small_map().cells();
    var _copy = tw_map_from_cells(_cells, 4, 3);
    var _first_cell = buffer_read(_cells, buffer_u8);
    buffer_delete(_cells);
    sample_assert_equal("the first cell", _first_cell, TW_CELL_WALL);
    sample_assert_equal("the copy's cell", _copy.cell(1.9, 1.9), TW_CELL_FLOOR);
}

function sample_check_structs() {
    var _map = tw_generator_from_preset("bsp", 7).build_dungeon();
    var _room = _map.rooms()[_map.room_at(_map.start_point.x, _map.start_point.y)];
    sample_assert_equal("the first room's role", _room.role, TW_ROLE_START);
    sample_assert_equal("the room outside the map", _map.room_at(-1, 0), TW_NONE);
}

function sample_check_jobs() {
    var _job = tw_generator_from_preset("cave", 7).start_build();
    sample_assert_equal("the width", _job.wait().take_map().width, 80);
}

function sample_check_painting() {
    var _painter = sample_create_small_map().paint_walls("Walls");
    sample_assert_equal("the floor's tile", tilemap_get(_painter.tilemap, 1, 1), 0);
    sample_assert_equal("a solid wall's tile", tilemap_get(_painter.tilemap, 3, 2), 1);
    _painter.dig(3, 2);
    sample_assert_equal("the dug tile", tilemap_get(_painter.tilemap, 3, 2), 0);
}

function sample_check_collisions() {
    var _tilemap = sample_create_small_map().paint_walls("Walls").tilemap;
    sample_assert_equal("a collision with wall", position_meeting(56, 40, _tilemap), true);
    sample_assert_equal("a collision with floor", position_meeting(24, 24, _tilemap), false);
}

function sample_check_layer_handles() {
    var _expected = layer_tilemap_get_id("Walls");
    sample_assert_equal("a layer's tile map", sample_create_small_map().paint_walls(layer_get_id("Walls")).tilemap, _expected);
    sample_assert_equal("a tile map", sample_create_small_map().paint_walls(_expected).tilemap, _expected);
}

function sample_check_saves() {
    var _world = sample_open_small_world();
    _world.set_tile(5, 6, { height: -300 });
    var _save = _world.save_edits();
    var _grown = buffer_create(1, buffer_grow, 1);
    buffer_copy(_save, 0, buffer_get_size(_save), _grown, 0);
    var _height = tw_world_open_save(_grown).tile(5, 6).height;
    buffer_delete(_save);
    buffer_delete(_grown);
    sample_assert_equal("the saved height", _height, -300);
}

/// @self Asset.GMObject.obj_self_test
function sample_check_world_view() {
    self.chunk_count = 0;
    var _world = sample_open_small_world();
    var _view = _world.create_view({
        shift_distance: 64,
        on_chunk_loaded: function(_rect) { self.chunk_count += 1; },
        on_chunk_unloaded: function(_rect) { self.chunk_count -= 1; }
    });
    _view.add_layer("Floor", sample_create_theme_tileset(TW_THEME_WORLD_BIOMES), { world_layer: TW_LAYER_BIOME });
    self.x = sample_get_cell_centre(100);
    sample_centre_camera(self.x, self.y);
    _view.flush(view_camera[0]);
    var _loaded_count = array_length(_view.loaded());
    sample_assert_equal("whether chunks are loaded", _loaded_count > 0, true);
    sample_assert_equal("the number of callbacks", self.chunk_count, _loaded_count);
    sample_assert_equal("the shifted x", self.x, sample_get_cell_centre(0));
    sample_assert_equal("the world's column", _view.get_cell(self.x, self.y).x, 100);
    _view.clear();
}
