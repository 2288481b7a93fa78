/// @desc Walk, dig and build
var _size = sample_get_tile_size();
var _movement = sample_read_arrow_keys(2);
if (!self.map.is_wall((self.x + _movement.x) / _size, self.y / _size)) {
    self.x += _movement.x;
}
if (!self.map.is_wall(self.x / _size, (self.y + _movement.y) / _size)) {
    self.y += _movement.y;
}

if (self.map.contains(mouse_x / _size, mouse_y / _size)) {
    if (mouse_check_button(mb_left)) {
        self.walls.dig(mouse_x / _size, mouse_y / _size);
    } else if (mouse_check_button(mb_right)) {
        self.walls.set_cell(mouse_x / _size, mouse_y / _size, TW_CELL_WALL);
    }
}

var _is_on_exit = floor(self.x / _size) == self.map.exit_point.x && floor(self.y / _size) == self.map.exit_point.y;
if (_is_on_exit || keyboard_check_pressed(vk_space)) {
    self.level++;
    self.build_level();
}
sample_centre_camera(self.x, self.y);

if (keyboard_check_pressed(vk_tab)) {
    room_goto(rm_world);
}
