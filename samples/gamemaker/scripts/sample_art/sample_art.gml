// The layout of spr_terrain, which is a stack of Tilewright's starter sheets.

/// @desc The sheets, from the top down: a cave's walls, where paint_walls() looks by default, its floor, then the world's two themes.
/// @returns {Array<Struct.TwSheet>}
function sample_list_sheets() {
    var _cave = tw_theme_list_sheets(TW_THEME_CAVE)[0];
    var _sheets = [new TwSheet(TW_ORDER_GAMEMAKER_47, _cave.palette), new TwSheet(TW_ORDER_GAMEMAKER_47, _cave.ground)];
    var _entries = array_concat(tw_theme_list_sheets(TW_THEME_WORLD_BIOMES), tw_theme_list_sheets(TW_THEME_WORLD_SURFACES));
    for (var _i = 0; _i < array_length(_entries); _i++) {
        array_push(_sheets, new TwSheet(TW_ORDER_GAMEMAKER_47, _entries[_i].palette, _entries[_i].ground));
    }
    return _sheets;
}

/// @desc Earth everywhere, under the walls too.
/// @returns {Struct.TwTileset}
function sample_create_floor_tileset() {
    var _sheet = sample_list_sheets()[1];
    var _tileset = tw_tileset_new();
    _sheet.add_to(_tileset, TW_TERRAIN_FLOOR, 0, _sheet.tile_count);
    _sheet.add_to(_tileset, TW_TERRAIN_WALL, 0, _sheet.tile_count);
    return _tileset.join(TW_TERRAIN_FLOOR, TW_TERRAIN_WALL).join(TW_TERRAIN_WALL, TW_TERRAIN_FLOOR);
}

/// @desc The tileset for one layer of the world.
/// @param {Real} _theme TW_THEME_WORLD_BIOMES or TW_THEME_WORLD_SURFACES.
/// @returns {Struct.TwTileset}
function sample_create_theme_tileset(_theme) {
    var _sheets = sample_list_sheets();
    var _entries = tw_theme_list_sheets(_theme);
    var _first_sheet = (_theme == TW_THEME_WORLD_BIOMES) ? 2 : array_length(_sheets) - array_length(_entries);
    var _unused_terrain = 255;
    var _tileset = tw_tileset_new();
    for (var _i = 0; _i < array_length(_entries); _i++) {
        var _entry = _entries[_i];
        var _sheet = _sheets[_first_sheet + _i];
        var _ground_terrain = (_entry.ground_terrain < 0) ? _unused_terrain : _entry.ground_terrain;
        _sheet.add_to(_tileset, _entry.terrain, _ground_terrain, (_first_sheet + _i) * _sheet.tile_count);
        if (_entry.joined_terrain >= 0) {
            _tileset.join(_entry.terrain, _entry.joined_terrain);
        }
    }
    return _tileset;
}
