/// @desc Doors, coins, the exit and the player
var _size = sample_get_tile_size();
for (var _i = 0; _i < array_length(self.links); _i++) {
    var _door = self.links[_i].door;
    draw_set_colour((self.links[_i].kind == TW_LINK_OPEN) ? c_aqua : c_red);
    draw_rectangle(_door.x * _size, _door.y * _size, (_door.x + _door.width) * _size - 1, (_door.y + _door.height) * _size - 1, true);
}
for (var _j = 0; _j < array_length(self.coins); _j++) {
    sample_draw_marker(self.coins[_j].position, c_yellow);
}
sample_draw_marker(self.map.exit_point, c_lime);

draw_set_colour(c_white);
draw_circle(self.x, self.y, 5, false);
