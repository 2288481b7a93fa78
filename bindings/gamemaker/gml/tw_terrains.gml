// What maps, grids and worlds share: each can be autotiled and painted.

/// @desc The parent of TwMap, TwTerrainGrid and TwWorld. Their options are:
/// `rect`, the cells to tile, which a world must be given;
/// `world_layer`, the TW_LAYER_ whose values are a world's terrains;
/// `spread`, to leave the setting of tiles to the painter's update().
/// @param {String} _kind
function TwTerrain(_kind) : TwResource(_kind) constructor {
    /// The cells that it has, or one period of a world.
    self.bounds = tw_rect(0, 0, 0, 0);
    /// Picks among a tile's variants. Initially it is the generator's seed, or 0.
    /// @type {Real|String}
    self.variant_seed = 0;

    /// @desc Clears a tile layer, enlarges it if need be, and paints it.
    /// @param {String|Id.Layer|Id.TileMapElement} _layer A tile layer, its name, or a tile map.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Struct} [_options] See TwTerrain.
    /// @returns {Struct.TwPainter}
    static paint = function(_layer, _tileset, _options = {}) {
        var _tiling = self.__create_tiling(_tileset, _options);
        var _painter = new TwPainter(self, _tiling, _tiling.rect, __tw_resolve_tilemap(_layer));
        // Before the tile map is cleared, so that an error leaves it unchanged.
        _painter.__draw(undefined);
        __tw_reset_tilemap(_painter.tilemap, _tiling.rect, _tiling.is_dual_grid);
        _painter.__flush();
        return _painter;
    };

    /// @desc The tile index of each cell, row by row, as buffer_u16.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Struct} [_options] See TwTerrain.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static tiles = function(_tileset, _options = {}, _buffer = undefined) {
        var _tiling = self.__create_tiling(_tileset, _options);
        switch (self.__kind) {
            case "map": return __tw_autotile_map(_tileset, self, struct_get(self, "edge"), self.variant_seed, _tiling.rect, _buffer);
            case "world": return __tw_autotile_world(_tileset, self, _tiling.world_layer, self.variant_seed, _tiling.rect, _buffer);
        }
        return __tw_terrain_buffer_read_tiles(self, _tileset, self.variant_seed, _tiling.rect, _buffer);
    };

    /// @desc The masks from which tiles() chooses, as buffer_u8.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Struct} [_options] See TwTerrain.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static tile_masks = function(_tileset, _options = {}, _buffer = undefined) {
        var _tiling = self.__create_tiling(_tileset, _options);
        switch (self.__kind) {
            case "map": return __tw_autotile_map_masks(_tileset, self, struct_get(self, "edge"), _tiling.rect, _buffer);
            case "world": return __tw_autotile_world_masks(_tileset, self, _tiling.world_layer, _tiling.rect, _buffer);
        }
        return __tw_terrain_buffer_read_masks(self, _tileset, _tiling.rect, _buffer);
    };

    /// @ignore
    /// @desc Returns the options with their defaults, and the tileset.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Struct} _options
    /// @returns {Any}
    static __create_tiling = function(_tileset, _options) {
        __tw_get_handle(_tileset, "tileset");
        var _is_world = self.__kind == "world";
        var _defaults = { rect: undefined, spread: false };
        if (_is_world) {
            _defaults.world_layer = TW_LAYER_TERRAIN;
        }
        var _tiling = __tw_merge_options(_options, _defaults);
        var _rect = _is_world ? _tiling.rect : (_tiling.rect ?? self.bounds);
        if (!is_struct(_rect)) {
            __tw_throw_argument_error("rect", _rect, "a struct such as tw_rect() makes");
        }
        _tiling.tileset = _tileset;
        // The Tile Set asset's number of tiles, once a painter has looked it up.
        _tiling.tile_count = 0;
        _tiling.is_dual_grid = _tileset.scheme == TW_SCHEME_DUAL_GRID;
        var _padding = (is_undefined(_tiling.rect) && _tiling.is_dual_grid) ? 1 : 0;
        _tiling.rect = tw_rect(_rect.x, _rect.y, floor(_rect.width) + _padding, floor(_rect.height) + _padding);
        return _tiling;
    };
}

/// @desc Creates a grid of your own terrain ids, from 0 to 255.
/// @param {Id.Buffer|Array<Real>} _terrains One buffer_u8 or number for each cell, row by row. They are copied.
/// @param {Real} _width
/// @param {Real} _height
/// @param {Struct} [_options] `x` and `y`: its position in a larger world. `outside`: a terrain id, TW_OUTSIDE_NEAREST (the default) or TW_OUTSIDE_WRAP. `period_x` and `period_y`: the size of a larger world that wraps.
/// @returns {Struct.TwTerrainGrid}
function tw_terrain_grid_new(_terrains, _width, _height, _options = {}) {
    var _grid = __tw_merge_options(_options, { x: 0, y: 0, outside: TW_OUTSIDE_NEAREST, period_x: 0, period_y: 0 });
    _grid.bounds = tw_rect(floor(_grid.x), floor(_grid.y), floor(_width), floor(_height));
    return new TwTerrainGrid(__tw_terrain_buffer_new(_grid, _terrains), _grid.bounds);
}

/// @desc Your own grid of terrain ids. See tw_terrain_grid_new().
/// @param {Real} _handle
/// @param {Struct.TwRect} _bounds
function TwTerrainGrid(_handle, _bounds) : __TwTerrainBufferMethods() constructor {
    self.__attach(_handle);
    self.bounds = _bounds;

    /// @desc Every cell's terrain, row by row, as buffer_u8.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static terrains = function(_buffer = undefined) {
        return __tw_terrain_buffer_read_terrains(self, self.bounds.width * self.bounds.height, _buffer);
    };
}
