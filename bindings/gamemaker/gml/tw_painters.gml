// Setting tiles. A native tile buffer mirrors each tile map, and reports only the tiles that change.

/// @desc Autotiles a layer that already has tiles, such as one drawn in the Room Editor. Empty cells are TW_TERRAIN_FLOOR.
/// @param {String|Id.Layer|Id.TileMapElement} _layer A tile layer, its name, or a tile map.
/// @param {Real|Array<Real>|Struct.TwTileset} [_tiles] A TW_ORDER_ whose tiles count from 1, the 47 or 16 tile indices of your autotile template, or a tileset.
/// @param {Struct} [_options] `unknown`: the terrain of tiles that are not among those, which by default are left alone. `outside`: as in tw_terrain_grid_new(). `variant_seed` and `spread`: see TwTerrain.
/// @returns {Struct.TwPainter}
function tw_autotile_layer(_layer, _tiles = TW_ORDER_GAMEMAKER_47, _options = {}) {
    var _settings = __tw_merge_options(_options, { unknown: 255, outside: TW_OUTSIDE_NEAREST, variant_seed: 0, spread: false });
    var _tileset = __tw_resolve_tileset(_tiles, TW_TERRAIN_WALL, false);
    var _tilemap = __tw_resolve_tilemap(_layer);
    var _bounds = tw_rect(0, 0, tilemap_get_width(_tilemap), tilemap_get_height(_tilemap));
    var _grid = new TwTerrainGrid(0, _bounds);
    _grid.variant_seed = _settings.variant_seed;
    var _tiling = _grid.__create_tiling(_tileset, { spread: _settings.spread });
    if (_tiling.is_dual_grid) {
        throw new TwError(TW_ERROR_ARGUMENT, "a dual grid's tiles lie between its cells, so they cannot be read back: use TW_SCHEME_CORNERS");
    }
    var _painter = new TwPainter(_grid, _tiling, _bounds, _tilemap);
    __tw_stage_tiles(_tilemap);
    _grid.__attach(__tw_import_staged_tiles(_painter, _tileset, _bounds, _settings.outside, _settings.unknown));
    _painter.repaint();
    return _painter;
}

/// @desc Keeps a tile map in sync with a map, grid or world. Keep it to dig, or to paint over several frames.
/// @param {Struct.TwTerrain} _source
/// @param {Any} _tiling
/// @param {Struct.TwRect} _rect The cells of the source that the tile map shows.
/// @param {Id.TileMapElement} _tilemap
function TwPainter(_source, _tiling, _rect, _tilemap) : TwResource("tile_buffer") constructor {
    self.__attach(__tw_tile_buffer_new(_rect, 0));
    /// The map, grid or world that it shows.
    self.source = _source;
    /// The tile map, for collisions and the like.
    self.tilemap = _tilemap;
    self.__tiling = _tiling;
    self.__width = _rect.width;

    /// @desc Changes one cell of the map or grid, and tiles its neighbourhood again.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @param {Real} _cell A TW_CELL_ value for a map, or a terrain for a grid.
    static set_cell = function(_x, _y, _cell) {
        if (self.source.__kind == "world") {
            throw new TwError(TW_ERROR_ARGUMENT, "a world has no cells: call its set_tile(), then repaint()");
        }
        self.source.set_cell(_x, _y, _cell);
        self.repaint(tw_rect(_x, _y, 1, 1));
    };

    /// @desc Changes a rectangle of the map, such as a door, and tiles around it again.
    /// @param {Struct.TwRect} _rect
    /// @param {Real} _cell A TW_CELL_ value.
    static fill = function(_rect, _cell) {
        __tw_get_handle(self.source, "map");
        self.source.fill(_rect, _cell);
        self.repaint(_rect);
    };

    /// @desc Turns a wall of the map into floor, unless it is permanent, and tiles around it again.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @returns {Bool} Whether the cell changed.
    static dig = function(_x, _y) {
        __tw_get_handle(self.source, "map");
        var _is_changed = self.source.dig(_x, _y);
        if (_is_changed) {
            self.repaint(tw_rect(_x, _y, 1, 1));
        }
        return _is_changed;
    };

    /// @desc Sets the tiles that differ after the source or the tileset has changed.
    /// @param {Struct.TwRect} [_changed] The cells that have changed. By default, any may have.
    static repaint = function(_changed = undefined) {
        self.__draw(_changed);
        self.__flush();
    };

    /// @desc The number of tiles that are waiting for update().
    /// @returns {Real}
    static pending = function() {
        return __tw_tile_buffer_count_changes(self);
    };

    /// @desc Sets pending tiles until the time is spent. With the `spread` option, call it every step.
    /// @param {Real} [_milliseconds] Some tiles are set however small this is.
    /// @returns {Bool} Whether all are set.
    static update = function(_milliseconds = 2) {
        if (self.pending() == 0) {
            return true;
        }
        var _tilemap = self.tilemap;
        if (layer_get_element_type(_tilemap) != layerelementtype_tilemap) {
            throw new TwError(TW_ERROR_HANDLE, "the painter's tile map is not in the current room");
        }
        var _deadline = get_timer() + _milliseconds * 1000;
        var _width = self.__width;
        var _batch_count = 512;
        var _changes = buffer_create(_batch_count * 8, buffer_fixed, 1);
        var _has_more = true;
        while (_has_more) {
            var _count = __tw_tile_buffer_take_changes(self, buffer_get_address(_changes), _batch_count * 8);
            buffer_set_used_size(_changes, _count * 8);
            buffer_seek(_changes, buffer_seek_start, 0);
            repeat (_count) {
                // A TwTileChange: the cell's index in the low half, and the tile in the high half.
                var _change = buffer_read(_changes, buffer_u64);
                var _index = _change & 0x7FFFFFFF;
                tilemap_set(_tilemap, _change >> 32, _index % _width, _index div _width);
            }
            _has_more = _count == _batch_count && get_timer() < _deadline;
        }
        buffer_delete(_changes);
        return self.pending() == 0;
    };

    /// @ignore
    /// @desc Autotiles into the tile buffer, and leaves the changes pending.
    /// @param {Struct.TwRect|Undefined} _changed
    static __draw = function(_changed) {
        var _source = self.source;
        var _tileset = self.__tiling.tileset;
        __tw_check_tile_count(self.__tiling, self.tilemap);
        switch (_source.__kind) {
            case "map": __tw_tile_buffer_draw_map(self, _tileset, _source, struct_get(_source, "edge"), _source.variant_seed, _changed); break;
            case "world": __tw_tile_buffer_draw_world(self, _tileset, _source, self.__tiling.world_layer, _source.variant_seed, _changed); break;
            case "terrain_buffer": __tw_tile_buffer_draw_terrains(self, _tileset, _source, _source.variant_seed, _changed); break;
        }
    };

    /// @ignore
    static __flush = function() {
        if (!self.__tiling.spread) {
            self.update(infinity);
        }
    };
}
