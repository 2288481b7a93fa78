// Input, camera and drawing functions that the rooms share.

/// @desc The pixels on one side of a tile.
/// @returns {Real}
function sample_get_tile_size() {
    return 16;
}

/// @desc The pixel in the middle of a column or row.
/// @param {Real} _cell
/// @returns {Real}
function sample_get_cell_centre(_cell) {
    return (_cell + 0.5) * sample_get_tile_size();
}

/// @desc The movement for the arrow keys that are down, in pixels.
/// @param {Real} _speed
/// @returns {Struct.TwPoint}
function sample_read_arrow_keys(_speed) {
    var _movement = new TwPoint();
    _movement.x = (keyboard_check(vk_right) - keyboard_check(vk_left)) * _speed;
    _movement.y = (keyboard_check(vk_down) - keyboard_check(vk_up)) * _speed;
    return _movement;
}

/// @desc Centres the view on a pixel.
/// @param {Real} _x
/// @param {Real} _y
function sample_centre_camera(_x, _y) {
    var _camera = view_camera[0];
    camera_set_view_pos(_camera, _x - camera_get_view_width(_camera) / 2, _y - camera_get_view_height(_camera) / 2);
}

/// @desc Draws a dot on a cell.
/// @param {Struct.TwPoint} _cell
/// @param {Constant.Color} _colour
function sample_draw_marker(_cell, _colour) {
    draw_set_colour(_colour);
    draw_circle(sample_get_cell_centre(_cell.x), sample_get_cell_centre(_cell.y), 4, false);
}
