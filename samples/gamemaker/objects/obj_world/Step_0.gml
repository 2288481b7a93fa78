/// @desc Flood, drain and fly
var _cell = self.world_view.get_cell(mouse_x, mouse_y);
if (mouse_check_button(mb_left)) {
    self.world_view.set_tile(_cell.x, _cell.y, { surface: TW_SURFACE_RIVER });
} else if (mouse_check_button(mb_right)) {
    self.world.revert(TW_PLANE_SURFACE, _cell.x, _cell.y);
}

var _movement = sample_read_arrow_keys(keyboard_check(vk_space) ? 32 : 6);
self.x += _movement.x;
self.y += _movement.y;
sample_centre_camera(self.x, self.y);
self.world_view.update(view_camera[0]);

if (keyboard_check_pressed(vk_tab)) {
    room_goto(rm_dungeon);
}
