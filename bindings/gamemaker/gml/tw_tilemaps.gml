// Finding, checking, clearing and reading GameMaker's tile maps.

/// @ignore
/// @param {Any} _layer A tile layer, its name, or a tile map.
/// @returns {Id.TileMapElement}
function __tw_resolve_tilemap(_layer) {
    if (is_string(_layer) && !layer_exists(_layer)) {
        throw new TwError(TW_ERROR_ARGUMENT, "this room has no layer named `" + _layer + "`");
    }
    // Layers and tile maps are numbered separately, and the built-ins accept either for the other.
    var _tilemap = -1;
    if (is_string(_layer) || string_starts_with(string(_layer), "ref layer ")) {
        _tilemap = layer_exists(_layer) ? layer_tilemap_get_id(_layer) : -1;
    } else if (is_handle(_layer) ? string_starts_with(string(_layer), "ref tilemap ") : is_numeric(_layer)) {
        _tilemap = _layer;
    }
    if (layer_get_element_type(_tilemap) != layerelementtype_tilemap) {
        __tw_throw_argument_error("layer", _layer, "a tile map, or a tile layer that has a Tile Set");
    }
    if (!is_string(_layer) && !is_handle(_layer) && layer_exists(_layer) && real(layer_get_element_layer(_tilemap)) != _layer) {
        __tw_throw_argument_error("layer", _layer, "a name or a handle: that number is the id of both a layer and another layer's tile map");
    }
    return _tilemap;
}

/// @ignore
/// @desc Throws if the Tile Set asset lacks a tile of the tileset, which tilemap_set() would drop.
/// @param {Any} _tiling
/// @param {Id.TileMapElement} _tilemap
function __tw_check_tile_count(_tiling, _tilemap) {
    var _max_tile = __tw_tileset_get_max_tile(_tiling.tileset);
    if (_max_tile >= _tiling.tile_count) {
        var _asset = tilemap_get_tileset(_tilemap);
        var _info = tileset_get_info(_asset);
        if (is_undefined(_info)) {
            __tw_throw_argument_error("layer", _tilemap, "a tile map that has a Tile Set");
        }
        _tiling.tile_count = struct_get(_info, "tile_count");
        if (_max_tile >= _tiling.tile_count) {
            throw new TwError(TW_ERROR_ARGUMENT, "the tileset uses tile " + string(_max_tile) + ", but `"
                + tileset_get_name(_asset) + "` has " + string(_tiling.tile_count) + " tiles, counted from 0");
        }
    }
}

/// @ignore
/// @desc Empties a tile map, enlarges it to `_rect`, and moves it half a tile up and left while it shows a dual grid.
/// @param {Id.TileMapElement} _tilemap
/// @param {Struct.TwRect} _rect
/// @param {Bool} _is_dual_grid
function __tw_reset_tilemap(_tilemap, _rect, _is_dual_grid) {
    // The tile maps that were moved, each as { tilemap, room_asset, x, y } with its former position.
    static _moved = [];

    if (tilemap_get_width(_tilemap) < _rect.width) {
        tilemap_set_width(_tilemap, _rect.width);
    }
    if (tilemap_get_height(_tilemap) < _rect.height) {
        tilemap_set_height(_tilemap, _rect.height);
    }
    tilemap_clear(_tilemap, 0);

    var _x = tilemap_get_x(_tilemap);
    var _y = tilemap_get_y(_tilemap);
    var _was_moved = false;
    for (var _i = array_length(_moved) - 1; _i >= 0; _i--) {
        var _entry = _moved[_i];
        var _is_same = real(_entry.tilemap) == real(_tilemap);
        if (_entry.room_asset == room && (_is_same || layer_get_element_type(_entry.tilemap) != layerelementtype_tilemap)) {
            // A room that is entered again has its tile maps back at their former positions.
            _was_moved = _was_moved || (_is_same && (_entry.x != _x || _entry.y != _y));
            array_delete(_moved, _i, 1);
        }
    }
    var _half_width = tilemap_get_tile_width(_tilemap) / 2;
    var _half_height = tilemap_get_tile_height(_tilemap) / 2;
    var _origin = { tilemap: _tilemap, room_asset: room, x: _x + _was_moved * _half_width, y: _y + _was_moved * _half_height };
    tilemap_x(_tilemap, _origin.x - _is_dual_grid * _half_width);
    tilemap_y(_tilemap, _origin.y - _is_dual_grid * _half_height);
    if (_is_dual_grid) {
        array_push(_moved, _origin);
    }
}

/// @ignore
/// @desc Stages a tile map's indices as the input of the next native call.
/// @param {Id.TileMapElement} _tilemap
function __tw_stage_tiles(_tilemap) {
    var _width = tilemap_get_width(_tilemap);
    var _height = tilemap_get_height(_tilemap);
    var _tiles = buffer_create(max(_width * _height * 2, 2), buffer_fixed, 1);
    for (var _y = 0; _y < _height; _y++) {
        for (var _x = 0; _x < _width; _x++) {
            buffer_write(_tiles, buffer_u16, min(tile_get_index(tilemap_get(_tilemap, _x, _y)), TW_NO_TILE));
        }
    }
    __tw_stage_input(_tiles);
    buffer_delete(_tiles);
}
