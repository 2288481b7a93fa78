/// @desc Help
draw_text(8, 8, "Level " + string(self.level + 1) + ". Arrows: walk. Mouse: dig and build. Space: next level. Tab: the world.");
