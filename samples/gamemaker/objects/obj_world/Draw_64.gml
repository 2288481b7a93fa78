/// @desc Help
var _cell = self.world_view.get_cell(self.x, self.y);
var _tile = self.world.tile(_cell.x, _cell.y);
draw_text(8, 8, "Height " + string(_tile.height) + ". Arrows: fly. Space: faster. Mouse: flood and undo. Tab: the dungeon.");
