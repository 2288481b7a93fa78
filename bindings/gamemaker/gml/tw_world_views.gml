// Keeping a world painted around cameras. The native chunk view plans every load, unload and shift.

/// @desc Paints a world in chunks around cameras, and drops the chunks that they leave. Tile (0, 0) starts at the room's origin. See a world's create_view().
/// @param {Struct.TwWorld} _world
/// @param {Struct} _options `chunk_size`: in tiles, by default 32. `reach`: the tiles to paint beyond a view, by default 16. `max_radius`: the maximum number of tiles to paint on each side of a camera, by default 512. `shift_distance`: the tiles that a camera may travel from the room's origin before everything is moved back; by default 0, for never. `flush_after_teleport`: whether update() ignores its time limit when no chunk is under a camera. `on_chunk_loaded` and `on_chunk_unloaded`: functions that are given each chunk's rectangle of the world. `on_origin_shifted`: a function that is given the first camera's displacement in pixels.
/// @param {Any} [_caller] What `self` is in those functions.
function TwWorldView(_world, _options, _caller = other) constructor {
    self.__world = _world;
    self.__revision = _world.__revision;
    self.__options = __tw_merge_options(_options, {
        chunk_size: 32, reach: 16, max_radius: TW_DEFAULT_MAX_RADIUS, shift_distance: 0, flush_after_teleport: false,
        on_chunk_loaded: undefined, on_chunk_unloaded: undefined, on_origin_shifted: undefined
    });
    var _callback_names = ["on_chunk_loaded", "on_chunk_unloaded", "on_origin_shifted"];
    for (var _i = 0; _i < array_length(_callback_names); _i++) {
        struct_set(self.__options, _callback_names[_i], __tw_bind_callback(_options, _callback_names[_i], _caller));
    }
    self.__view = new TwResource("chunk_view");
    self.__view.__attach(__tw_chunk_view_new(_world, 0, 0));
    // With no targets, this only validates the options.
    __tw_chunk_view_update(self.__view, self.__options, []);
    self.__layers = [];
    // For each chunk index, an array of one painter for each layer.
    self.__painters = [];
    self.__tile_width = 0;
    self.__tile_height = 0;

    /// @desc Adds a layer to paint. Each chunk gets a tile map of its own on it.
    /// @param {String|Id.Layer|Id.TileMapElement} _layer A tile layer, its name, or a tile map. It supplies the Tile Set asset.
    /// @param {Struct.TwTileset} _tileset
    /// @param {Struct} [_options] `world_layer`: see TwTerrain.
    /// @returns {Struct.TwWorldView}
    static add_layer = function(_layer, _tileset, _options = {}) {
        var _tilemap = __tw_resolve_tilemap(_layer);
        var _width = tilemap_get_tile_width(_tilemap);
        var _height = tilemap_get_tile_height(_tilemap);
        if (array_length(self.__layers) > 0 && (_width != self.__tile_width || _height != self.__tile_height)) {
            __tw_throw_argument_error("layer", _layer, "a layer whose tiles have the size of the first layer's");
        }
        var _tile_options = __tw_merge_options(_options, { world_layer: TW_LAYER_TERRAIN });
        _tile_options.rect = tw_rect(0, 0, 1, 1);
        // Autotiling one tile reports an invalid argument now, rather than in a later update().
        buffer_delete(self.__world.tiles(_tileset, _tile_options));
        var _tiling = self.__world.__create_tiling(_tileset, _tile_options);
        __tw_check_tile_count(_tiling, _tilemap);

        self.__tile_width = _width;
        self.__tile_height = _height;
        var _entry = { layer_id: layer_get_element_layer(_tilemap), asset: tilemap_get_tileset(_tilemap), tiling: _tiling };
        array_push(self.__layers, _entry);
        var _chunks = __tw_chunk_view_list_chunks(self.__view);
        for (var _i = 0; _i < array_length(_chunks); _i++) {
            self.__paint_chunk(_chunks[_i], _entry);
        }
        return self;
    };

    /// @desc Loads and unloads chunks, nearest first, until the time is spent. Call it every step.
    /// @param {Id.Camera|Array<Id.Camera>} _cameras Such as view_camera[0].
    /// @param {Real} [_milliseconds] One chunk is done however small this is.
    /// @returns {Bool} Whether nothing is left to do.
    static update = function(_cameras, _milliseconds = 2) {
        if (array_length(self.__layers) == 0) {
            throw new TwError(TW_ERROR_ARGUMENT, "the view has nothing to paint: call add_layer() first");
        }
        var _start_time = get_timer();
        if (self.__revision != self.__world.__revision) {
            self.repaint();
        }
        var _camera_list = is_array(_cameras) ? _cameras : [_cameras];
        var _targets = [];
        for (var _i = 0; _i < array_length(_camera_list); _i++) {
            array_push(_targets, self.__create_target(_camera_list[_i]));
        }
        var _shift = __tw_chunk_view_update(self.__view, self.__options, _targets);
        if (_shift.is_shifted) {
            self.__shift_room(_targets);
            self.__notify(self.__options.on_origin_shifted, self.__scale_to_pixels(_shift.displacement));
        }
        return self.__run_steps(_start_time, _milliseconds);
    };

    /// @desc Loads all that the cameras need now, whatever it costs. Call it after a jump.
    /// @param {Id.Camera|Array<Id.Camera>} _cameras
    static flush = function(_cameras) {
        self.update(_cameras, infinity);
    };

    /// @desc Edits the world's surface, and tiles around that cell at once.
    /// @param {Real} _x A column of the world.
    /// @param {Real} _y A row of the world.
    /// @param {Struct} _changes As for the world's set_tile().
    static set_tile = function(_x, _y, _changes) {
        self.__world.set_tile(_x, _y, _changes);
        self.repaint(tw_rect(_x, _y, 1, 1));
    };

    /// @desc Sets the tiles that differ after the world or a tileset has changed, in every period in view.
    /// @param {Struct.TwRect} [_changed] The cells that have changed. By default, any may have.
    static repaint = function(_changed = undefined) {
        // After several edits, `_changed` may miss some, so the next update() repaints everything.
        if (is_undefined(_changed) || self.__revision + 1 == self.__world.__revision) {
            self.__revision = self.__world.__revision;
        }
        var _chunks = __tw_chunk_view_list_affected(self.__view, _changed ?? self.__world.bounds);
        for (var _i = 0; _i < array_length(_chunks); _i++) {
            var _painters = self.__painters[_chunks[_i].index];
            for (var _j = 0; _j < array_length(_painters); _j++) {
                _painters[_j].source = self.__world;
                _painters[_j].repaint(_changed);
            }
        }
    };

    /// @desc The world's rectangles that are painted, one for each chunk.
    /// @returns {Array<Struct.TwRect>}
    static loaded = function() {
        var _chunks = __tw_chunk_view_list_chunks(self.__view);
        var _rects = [];
        for (var _i = 0; _i < array_length(_chunks); _i++) {
            array_push(_rects, _chunks[_i].rect);
        }
        return _rects;
    };

    /// @desc Unloads every chunk. The next update() loads them again.
    static clear = function() {
        __tw_chunk_view_unload_all(self.__view);
        self.__run_steps(0, infinity);
    };

    /// @desc Unloads every chunk, and chooses the world's cell at the room's origin.
    /// @param {Real} _x A column of the world.
    /// @param {Real} _y A row of the world.
    static reset_origin = function(_x, _y) {
        __tw_chunk_view_reset_origin(self.__view, _x, _y);
        self.__run_steps(0, infinity);
    };

    /// @desc Shows another world, such as one from reopen(), and keeps the origin.
    /// @param {Struct.TwWorld} _world
    static set_world = function(_world) {
        __tw_chunk_view_set_world(self.__view, _world);
        self.__world = _world;
        self.repaint();
    };

    /// @desc The world's cell, unwrapped, at a position in the room.
    /// @param {Real} _x In pixels.
    /// @param {Real} _y In pixels.
    /// @returns {Struct.TwPoint}
    static get_cell = function(_x, _y) {
        return __tw_chunk_view_get_world_cell(self.__view, _x / self.__tile_width, _y / self.__tile_height);
    };

    /// @desc The position in the room, in pixels, of a cell's top-left corner: its copy in the chunk that is loading, or else the one nearest to a camera.
    /// @param {Real} _x A column of the world.
    /// @param {Real} _y A row of the world.
    /// @returns {Struct.TwPoint}
    static get_position = function(_x, _y) {
        return self.__scale_to_pixels(__tw_chunk_view_get_scene_cell(self.__view, _x, _y));
    };

    /// @desc In `on_origin_shifted`, the pixels by which to move something that the view does not move itself.
    /// @param {Real} _x Its position before the shift, in pixels.
    /// @param {Real} _y Likewise.
    /// @returns {Struct.TwPoint}
    static get_displacement = function(_x, _y) {
        return self.__scale_to_pixels(__tw_chunk_view_get_displacement(self.__view, _x / self.__tile_width, _y / self.__tile_height));
    };

    /// @ignore
    /// @param {Struct.TwPoint} _cell
    /// @returns {Any}
    static __scale_to_pixels = function(_cell) {
        return { x: _cell.x * self.__tile_width, y: _cell.y * self.__tile_height };
    };

    /// @ignore
    /// @desc Returns a camera's centre, and the half size of its rotated view's bounding box, in cells.
    /// @param {Id.Camera} _camera
    /// @returns {Any}
    static __create_target = function(_camera) {
        var _target = { camera: _camera, x: camera_get_view_x(_camera), y: camera_get_view_y(_camera) };
        var _half_width = camera_get_view_width(_camera) / 2;
        var _half_height = camera_get_view_height(_camera) / 2;
        var _cos = abs(dcos(camera_get_view_angle(_camera)));
        var _sin = abs(dsin(camera_get_view_angle(_camera)));
        _target.cell = { x: floor((_target.x + _half_width) / self.__tile_width), y: floor((_target.y + _half_height) / self.__tile_height) };
        // One more, for the half tile by which a dual grid is offset.
        _target.radius_x = ceil((_half_width * _cos + _half_height * _sin) / self.__tile_width) + 1;
        _target.radius_y = ceil((_half_width * _sin + _half_height * _cos) / self.__tile_height) + 1;
        return _target;
    };

    /// @ignore
    /// @desc Moves the targets' cameras and every active instance by the latest shift.
    /// @param {Array<Any>} _targets
    static __shift_room = function(_targets) {
        var _world_view = self;
        for (var _i = 0; _i < array_length(_targets); _i++) {
            var _target = _targets[_i];
            var _camera_offset = self.__scale_to_pixels(__tw_chunk_view_get_displacement(self.__view, _target.cell.x, _target.cell.y));
            camera_set_view_pos(_target.camera, _target.x + _camera_offset.x, _target.y + _camera_offset.y);
        }
        with (all) {
            if (!self.on_ui_layer) {
                __tw_move_instance(self, _world_view.get_displacement(self.x, self.y));
            }
        }
    };

    /// @ignore
    /// @param {Real} _start_time In microseconds.
    /// @param {Real} _milliseconds
    /// @returns {Bool} Whether no step remains.
    static __run_steps = function(_start_time, _milliseconds) {
        while (true) {
            var _step = __tw_chunk_view_take_step(self.__view, (get_timer() - _start_time) / 1000, _milliseconds);
            switch (_step.action) {
                case TW_STREAM_LOAD: self.__load_chunk(_step.chunk); break;
                case TW_STREAM_UNLOAD: self.__unload_chunk(_step.chunk); break;
                case TW_STREAM_MOVE: self.__move_chunk(_step.chunk); break;
                default: return _step.action == TW_STREAM_IDLE;
            }
        }
    };

    /// @ignore
    /// @param {Struct.TwChunk} _chunk
    static __load_chunk = function(_chunk) {
        self.__painters[_chunk.index] = [];
        for (var _i = 0; _i < array_length(self.__layers); _i++) {
            self.__paint_chunk(_chunk, self.__layers[_i]);
        }
        self.__notify(self.__options.on_chunk_loaded, _chunk.rect);
    };

    /// @ignore
    /// @param {Struct.TwChunk} _chunk
    /// @param {Any} _layer
    static __paint_chunk = function(_chunk, _layer) {
        var _tilemap = layer_tilemap_create(_layer.layer_id, 0, 0, _layer.asset, _chunk.rect.width, _chunk.rect.height);
        var _painter = new TwPainter(self.__world, _layer.tiling, _chunk.rect, _tilemap);
        array_push(self.__painters[_chunk.index], _painter);
        self.__move_chunk(_chunk);
        _painter.repaint();
    };

    /// @ignore
    /// @param {Struct.TwChunk} _chunk
    static __move_chunk = function(_chunk) {
        var _painters = self.__painters[_chunk.index];
        for (var _i = 0; _i < array_length(_painters); _i++) {
            var _offset = _painters[_i].__tiling.is_dual_grid ? 0.5 : 0;
            tilemap_x(_painters[_i].tilemap, (_chunk.position.x - _offset) * self.__tile_width);
            tilemap_y(_painters[_i].tilemap, (_chunk.position.y - _offset) * self.__tile_height);
        }
    };

    /// @ignore
    /// @param {Struct.TwChunk} _chunk
    static __unload_chunk = function(_chunk) {
        var _painters = self.__painters[_chunk.index];
        self.__painters[_chunk.index] = [];
        for (var _i = 0; _i < array_length(_painters); _i++) {
            layer_tilemap_destroy(_painters[_i].tilemap);
            _painters[_i].free();
        }
        self.__notify(self.__options.on_chunk_unloaded, _chunk.rect);
    };

    /// @ignore
    /// @param {Function|Undefined} _callback
    /// @param {Any} _argument
    static __notify = function(_callback, _argument) {
        if (!is_undefined(_callback)) {
            _callback(_argument);
        }
    };
}

/// @ignore
/// @desc Returns a callback option, bound to `_caller` unless the game has bound it. GML binds a function in a struct literal to that struct.
/// @param {Struct} _options
/// @param {String} _name
/// @param {Any} _caller
/// @returns {Function|Undefined}
function __tw_bind_callback(_options, _name, _caller) {
    var _callback = struct_get(_options, _name);
    if (is_undefined(_callback)) {
        return undefined;
    }
    if (!is_callable(_callback)) {
        __tw_throw_argument_error(_name, _callback, "a function");
    }
    var _owner = is_method(_callback) ? method_get_self(_callback) : undefined;
    return (is_undefined(_owner) || _owner == _options) ? method(_caller, _callback) : _callback;
}

/// @ignore
/// @param {Any} _instance
/// @param {Struct.TwPoint} _offset In pixels.
function __tw_move_instance(_instance, _offset) {
    _instance.x += _offset.x;
    _instance.y += _offset.y;
    _instance.xprevious += _offset.x;
    _instance.yprevious += _offset.y;
    _instance.xstart += _offset.x;
    _instance.ystart += _offset.y;
    if (!is_undefined(_instance.phy_position_x)) {
        _instance.phy_position_x += _offset.x;
        _instance.phy_position_y += _offset.y;
    }
}
