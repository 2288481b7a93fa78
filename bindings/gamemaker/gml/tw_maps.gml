// Maps: bounded levels, and the automaton that can be run on them.

/// @desc Creates a map from TW_CELL_ values.
/// @param {Id.Buffer|Array<Real>} _cells One buffer_u8 or number for each cell, row by row.
/// @param {Real} _width
/// @param {Real} _height
/// @returns {Struct.TwMap}
function tw_map_from_cells(_cells, _width, _height) {
    return new TwMap(__tw_map_from_cells(_cells, _width, _height));
}

/// @desc A bounded level. Positions are in cells, and are rounded down.
/// @param {Real} _handle
function TwMap(_handle) : __TwMapMethods() constructor {
    self.__attach(_handle);
    var _info = __tw_map_info(self);
    self.width = _info.width;
    self.height = _info.height;
    self.bounds = tw_rect(0, 0, _info.width, _info.height);
    /// Where the player begins.
    self.start_point = _info.start_point;
    /// Where the level ends.
    self.exit_point = _info.exit_point;
    self.room_count = _info.room_count;
    self.link_count = _info.link_count;
    /// What autotiling assumes outside the map: a TW_EDGE_ value. Initially it is wall, or the opposite side if the map wraps.
    self.edge = __tw_map_edge(self);
    self.variant_seed = __tw_map_seed(self);

    /// @desc Clears a tile layer, enlarges it if need be, and paints the walls.
    /// @param {String|Id.Layer|Id.TileMapElement} _layer A tile layer, its name, or a tile map.
    /// @param {Real|Array<Real>|Struct.TwTileset} [_tiles] A TW_ORDER_ whose tiles count from 1, the 47 or 16 tile indices of your autotile template, or a tileset.
    /// @param {Struct} [_options] See TwTerrain.
    /// @returns {Struct.TwPainter}
    static paint_walls = function(_layer, _tiles = TW_ORDER_GAMEMAKER_47, _options = {}) {
        return self.paint(_layer, __tw_resolve_tileset(_tiles, TW_TERRAIN_WALL, true), _options);
    };

    /// @desc As paint_walls(), for the floor.
    /// @param {String|Id.Layer|Id.TileMapElement} _layer A tile layer, its name, or a tile map.
    /// @param {Real|Array<Real>|Struct.TwTileset} [_tiles] A TW_ORDER_ whose tiles count from 1, the 47 or 16 tile indices of your autotile template, or a tileset.
    /// @param {Struct} [_options] See TwTerrain.
    /// @returns {Struct.TwPainter}
    static paint_floor = function(_layer, _tiles = TW_ORDER_GAMEMAKER_47, _options = {}) {
        return self.paint(_layer, __tw_resolve_tileset(_tiles, TW_TERRAIN_FLOOR, true), _options);
    };

    /// @desc Whether a position is on the map.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @returns {Bool}
    static contains = function(_x, _y) {
        return floor(_x) >= 0 && floor(_y) >= 0 && floor(_x) < self.width && floor(_y) < self.height;
    };

    /// @desc Whether a position is wall, permanent or not, or outside the map.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @returns {Bool}
    static is_wall = function(_x, _y) {
        return !self.contains(_x, _y) || (self.cell(_x, _y) & TW_CELL_WALL) != 0;
    };

    /// @desc The prefabs' marker characters, then the tags in the "points" setting.
    /// @returns {Array<String>}
    static tags = function() {
        var _tags = [];
        repeat (__tw_map_tag_count(self)) {
            array_push(_tags, __tw_map_tag(self, array_length(_tags)));
        }
        return _tags;
    };

    /// @desc The spawn points, as { position, tag, room_index }.
    /// @param {String} [_tag] Only those with this tag.
    /// @returns {Array<Struct.TwTaggedPoint>}
    static points = function(_tag = undefined) {
        var _tags = self.tags();
        var _points = __tw_map_points(self);
        var _matches = [];
        for (var _i = 0; _i < array_length(_points); _i++) {
            var _point = _points[_i];
            _point.tag = _tags[_point.tag];
            if (is_undefined(_tag) || _point.tag == _tag) {
                array_push(_matches, _point);
            }
        }
        return _matches;
    };

    /// @desc The map after each step of its build, as { name, help, map }. It needs the "stages" setting.
    /// @returns {Array<Struct>}
    static stages = function() {
        var _stages = [];
        var _count = __tw_map_stage_count(self);
        for (var _i = 0; _i < _count; _i++) {
            var _stage = { map: new TwMap(__tw_map_stage(self, _i)) };
            _stage.name = __tw_map_stage_name(self, _i);
            _stage.help = __tw_map_stage_help(self, _i);
            array_push(_stages, _stage);
        }
        return _stages;
    };

    /// @desc One cell's autotile mask: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @returns {Real}
    static mask = function(_x, _y) {
        return __tw_autotile_mask(self, _x, _y, self.edge);
    };

    /// @desc Every cell's mask(), row by row, as buffer_u8.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static masks = function(_buffer = undefined) {
        return __tw_autotile_masks(self, self.edge, _buffer);
    };

    /// @desc Runs a cellular automaton. Only cells change, so the level may no longer be connected.
    /// @param {String|Struct.TwRule} _rule Text such as "B5678/S45678", or what tw_rule_parse() makes.
    /// @param {Real} [_steps]
    /// @param {Real} [_min_wide_walls] A cell with fewer walls within two steps also becomes wall. RogueBasin uses 3.
    /// @returns {Struct.TwMap}
    static step = function(_rule, _steps = 1, _min_wide_walls = 0) {
        __tw_ca_step_wide(self, is_struct(_rule) ? _rule : tw_rule_parse(_rule), _min_wide_walls, _steps);
        return self;
    };
}
