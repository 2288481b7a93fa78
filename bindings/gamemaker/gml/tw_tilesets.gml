// Tilesets, which say what tile index shows each terrain and mask, and the starter art.

/// @desc Creates a tileset with no tiles.
/// @param {Real} [_scheme] A TW_SCHEME_ value.
/// @returns {Struct.TwTileset}
function tw_tileset_new(_scheme = TW_SCHEME_BLOB) {
    var _tileset = new TwTileset(__tw_tileset_new(_scheme));
    return _tileset.set_empty(0);
}

/// @desc Creates a tileset for a sheet that holds one terrain. In GameMaker's orders its tiles count from 1.
/// @param {Real} _order A TW_ORDER_ value.
/// @param {Real} [_terrain]
/// @returns {Struct.TwTileset}
function tw_tileset_from_order(_order, _terrain = TW_TERRAIN_WALL) {
    return new TwTileset(__tw_tileset_from_order(_order, _terrain));
}

/// @ignore
/// @desc The tileset that an order or an autotile template describes.
/// @param {Any} _tiles
/// @param {Real} _terrain
/// @param {Bool} _allows_dual_grid Whether the 16-tile template may be drawn between the cells.
/// @returns {Struct.TwTileset}
function __tw_resolve_tileset(_tiles, _terrain, _allows_dual_grid) {
    if (is_struct(_tiles)) {
        return _tiles;
    }
    var _order = _tiles;
    if (is_array(_tiles)) {
        _order = (array_length(_tiles) == 16) ? TW_ORDER_GAMEMAKER_16 : TW_ORDER_GAMEMAKER_47;
    } else if (!is_numeric(_tiles) || is_handle(_tiles)) {
        __tw_throw_argument_error("tiles", _tiles, "a TW_ORDER_ value, an array or a Tilewright tileset");
    }
    var _scheme = tw_order_info(_order).scheme;
    var _tileset = tw_tileset_new((_scheme == TW_SCHEME_DUAL_GRID && !_allows_dual_grid) ? TW_SCHEME_CORNERS : _scheme);
    return is_array(_tiles) ? _tileset.add_table(_terrain, _order, _tiles) : _tileset.add_sheet(_terrain, _order);
}

/// @desc For each terrain and mask, the indices in a Tile Set asset that can show it. See tw_tileset_new().
/// @param {Real} _handle
function TwTileset(_handle) : __TwTilesetMethods() constructor {
    self.__attach(_handle);
    /// A TW_SCHEME_ value.
    self.scheme = __tw_tileset_info(self).scheme;

    /// @desc The tile of a cell with nothing to draw.
    /// @returns {Real}
    static empty = function() {
        return __tw_tileset_info(self).empty;
    };

    /// @desc The terrain that each tile shows, as buffer_u8.
    /// @param {Id.Buffer|Array<Real>} _tiles Indices, as buffer_u16 or numbers.
    /// @param {Real} _unknown The terrain of a tile that the tileset does not have.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static terrains_of = function(_tiles, _unknown, _buffer = undefined) {
        if (is_array(_tiles)) {
            return __tw_tileset_terrains_of(self, _tiles, _unknown, array_length(_tiles), _buffer);
        }
        var _capacity = __tw_get_buffer_size(_tiles);
        var _slice = __tw_slice_buffer(_tiles, 0, (buffer_get_type(_tiles) == buffer_grow) ? undefined : _capacity);
        return __tw_tileset_terrains_of(self, _slice, _unknown, _slice.size div 2, _buffer);
    };

    /// @desc The rectangles to tile again after some cells have changed.
    /// @param {Struct.TwRect} _bounds Where the map or grid lies.
    /// @param {Bool} _wraps
    /// @param {Struct.TwRect} _rect The cells that have changed.
    /// @returns {Array<Struct.TwRect>}
    static affected = function(_bounds, _wraps, _rect) {
        return __tw_autotile_affected(self, _bounds, _wraps, _rect);
    };
}

/// @desc A sheet of starter art: one terrain's template, then rows of variants. Sheets of one order can be stacked.
/// @param {Real} _order A TW_ORDER_ value.
/// @param {Real} _palette The terrain's TW_PALETTE_.
/// @param {Real} [_ground] The TW_PALETTE_ that it lies on.
function TwSheet(_order, _palette, _ground = TW_PALETTE_NONE) constructor {
    self.order = _order;
    self.palette = _palette;
    self.ground = _ground;
    var _info = __tw_sheet_info(self);
    self.width = _info.width;
    self.height = _info.height;
    self.tile_size = _info.tile_size;
    self.tile_count = _info.tile_count;

    /// @desc Draws it, as RGBA pixels for buffer_set_surface().
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static pixels = function(_buffer = undefined) {
        return __tw_sheet_pixels(self, 4 * self.width * self.height, _buffer);
    };

    /// @desc What each tile is for, as { index, mask, weight }. Plain ground has a mask of -1.
    /// @returns {Array<Struct.TwSheetTile>}
    static tiles = function() {
        return __tw_sheet_tiles(self);
    };

    /// @desc Creates the tileset that draws a map with it: its terrain for walls, its ground for floor.
    /// @returns {Struct.TwTileset}
    static create_tileset = function() {
        return new TwTileset(__tw_sheet_tileset(self));
    };

    /// @desc Adds its tiles to a tileset.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Real} _terrain
    /// @param {Real} _ground_terrain Gets the ground's tiles, if the sheet has a ground.
    /// @param {Real} [_first] The number of tiles that come before the sheet.
    static add_to = function(_tileset, _terrain, _ground_terrain, _first = 0) {
        __tw_sheet_add_to(self, _tileset, _terrain, _ground_terrain, _first);
    };
}
