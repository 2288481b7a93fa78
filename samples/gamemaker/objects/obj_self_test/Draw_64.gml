/// @desc The report
draw_set_colour(c_white);
draw_text(8, 8, "Tab: the dungeon.");
for (var _i = 0; _i < array_length(self.report); _i++) {
    draw_set_colour((string_pos("FAIL", self.report[_i]) > 0) ? c_red : c_lime);
    draw_text(8, 40 + 24 * _i, self.report[_i]);
}
draw_set_colour(c_white);
