// The torus world, its edits and saves, and noise that wraps.

/// @desc A world that wraps both ways. Positions are in tiles and are rounded down; any is valid.
/// @param {Real} _handle
/// @param {String} _seed
function TwWorld(_handle, _seed) : __TwWorldMethods() constructor {
    self.__attach(_handle);
    var _info = __tw_world_info(self);
    self.width = _info.width;
    self.height = _info.height;
    /// Where a player begins.
    self.start_point = _info.start_point;
    self.bounds = tw_rect(0, 0, _info.width, _info.height);
    self.variant_seed = _seed;
    /// Its shape, in tiles.
    self.torus = new TwTorus(_info.width, _info.height);
    // Increases with each edit, so that views know to repaint.
    self.__revision = 0;

    /// @desc Keeps tile layers painted around cameras. Add layers to the result, and update it every step.
    /// @param {Struct} [_options] See TwWorldView. Its functions run in the instance that calls this.
    /// @returns {Struct.TwWorldView}
    static create_view = function(_options = {}) {
        var _caller = other;
        return new TwWorldView(self, _options, _caller);
    };

    /// @desc A rectangle reduced to so many tiles, for tw_tile_read(), at a cost set by their number.
    /// @param {Struct.TwRect} _rect
    /// @param {Real} _width
    /// @param {Real} _height
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static overview = function(_rect, _width, _height, _buffer = undefined) {
        return __tw_world_overview(self, _rect, _width, _height, _width * _height, _buffer);
    };

    /// @desc A minimap of a rectangle, as RGBA pixels for buffer_set_surface().
    /// @param {Struct.TwRect} _rect
    /// @param {Real} _width In pixels.
    /// @param {Real} _height In pixels.
    /// @param {Real} [_world_layer] A TW_LAYER_ value.
    /// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
    /// @returns {Id.Buffer}
    static picture = function(_rect, _width, _height, _world_layer = TW_LAYER_TERRAIN, _buffer = undefined) {
        return __tw_world_picture(self, _rect, _width, _height, _world_layer, 4 * _width * _height, _buffer);
    };

    /// @desc Edits the surface.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @param {Struct} _changes Some or all of what tile() returns. `level` follows from `height`, and `cave_depth` is ignored.
    static set_tile = function(_x, _y, _changes) {
        __tw_world_set_tile(self, _x, _y, __tw_merge_options(_changes, self.tile(_x, _y)));
    };

    /// @desc Replaces every edit with a save's. One that is damaged, or from another world, is TW_ERROR_DATA and changes nothing.
    /// @param {Id.Buffer} _buffer
    /// @param {Real} [_offset] Where the save begins, in bytes.
    /// @param {Real} [_size] In bytes. By default, all that was written to the buffer from there on.
    static load_edits = function(_buffer, _offset = 0, _size = undefined) {
        __tw_world_load_edits(self, __tw_slice_buffer(_buffer, _offset, _size));
    };

    /// @desc As load_edits(), but also accepts a save from a world with other settings.
    /// @param {Id.Buffer} _buffer
    /// @param {Real} [_offset] Where the save begins, in bytes.
    /// @param {Real} [_size] In bytes. By default, all that was written to the buffer from there on.
    /// @returns {Real} The number of edits that were skipped because they do not fit this world.
    static migrate_edits = function(_buffer, _offset = 0, _size = undefined) {
        return __tw_world_migrate_edits(self, __tw_slice_buffer(_buffer, _offset, _size));
    };

    /// @desc Opens a generator's world with a copy of this world's edits. This world does not change.
    /// @param {Struct.TwGenerator} _generator
    /// @returns {Struct.TwWorld}
    static reopen = function(_generator) {
        var _handle = __tw_world_reopen(self, _generator);
        return new TwWorld(_handle, _generator.get("seed"));
    };
}

/// @desc Opens the world that a save_edits() buffer holds, with its edits.
/// @param {Id.Buffer} _buffer
/// @param {Real} [_offset] Where the save begins, in bytes.
/// @param {Real} [_size] In bytes. By default, all that was written to the buffer from there on.
/// @returns {Struct.TwWorld}
function tw_world_open_save(_buffer, _offset = 0, _size = undefined) {
    var _seed = tw_generator_from_save(_buffer, _offset, _size).get("seed");
    return new TwWorld(__tw_world_open_save(__tw_slice_buffer(_buffer, _offset, _size)), _seed);
}

/// @desc Creates a generator from the recipe that a save_edits() buffer holds.
/// @param {Id.Buffer} _buffer
/// @param {Real} [_offset] Where the save begins, in bytes.
/// @param {Real} [_size] In bytes. By default, all that was written to the buffer from there on.
/// @returns {Struct.TwGenerator}
function tw_generator_from_save(_buffer, _offset = 0, _size = undefined) {
    return new TwGenerator(__tw_generator_from_save(__tw_slice_buffer(_buffer, _offset, _size)));
}

/// @desc Reads the next 8 bytes of what a world's read() or overview() returned, as its tile() would.
/// @param {Id.Buffer} _buffer Its alignment must be 1.
/// @returns {Struct.TwTile}
function tw_tile_read(_buffer) {
    var _tile = new TwTile();
    _tile.height = buffer_read(_buffer, buffer_s16);
    _tile.level = buffer_read(_buffer, buffer_s8);
    _tile.surface = buffer_read(_buffer, buffer_u8);
    _tile.biome = buffer_read(_buffer, buffer_u8);
    _tile.temperature = buffer_read(_buffer, buffer_u8);
    _tile.moisture = buffer_read(_buffer, buffer_u8);
    _tile.cave_depth = buffer_read(_buffer, buffer_u8);
    return _tile;
}

/// @desc Fractal noise that wraps, row by row, as buffer_f32.
/// @param {Struct} _noise Any of { seed: 0, width: 512, height: 512, wavelength: 128, gain: 0.5, octaves: 4 }.
/// @param {Struct.TwRect} _rect
/// @param {Id.Buffer} [_buffer] Without it, you get a new buffer to delete.
/// @returns {Id.Buffer}
function tw_noise_read(_noise, _rect, _buffer = undefined) {
    var _defaults = { seed: 0, width: 512, height: 512, wavelength: 128, gain: 0.5, octaves: 4 };
    return __tw_noise_read(__tw_merge_options(_noise, _defaults), _rect, _buffer);
}
