/// @desc The player
draw_set_colour(c_white);
draw_circle(self.x, self.y, 5, false);
