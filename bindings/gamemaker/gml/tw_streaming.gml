// Planning chunks for the game's own streaming.

/// @desc Plans which square chunks to load and unload, for streaming things of your own. It holds no tiles.
/// @param {Real} _chunk_size In cells.
/// @param {Real} _margin A chunk stays loaded until it is this many cells beyond every target's radius.
function TwStreamer(_chunk_size, _margin) : __TwStreamerMethods() constructor {
    self.__attach(__tw_streamer_new(_chunk_size, _margin));

    /// @desc Replaces the positions that need the chunks around them.
    /// @param {Array<Any>} _targets Each is { x, y, radius_x, radius_y }, in cells.
    static set_targets = function(_targets) {
        var _converted = [];
        for (var _i = 0; _i < array_length(_targets); _i++) {
            var _target = _targets[_i];
            array_push(_converted, { cell: _target, radius_x: ceil(_target.radius_x), radius_y: ceil(_target.radius_y) });
        }
        __tw_streamer_set_targets(self, _converted);
    };
}
