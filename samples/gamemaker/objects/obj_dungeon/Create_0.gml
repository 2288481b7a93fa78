/// @desc Build the first level
self.presets = ["isaac", "bsp", "rooms_and_mazes", "cave"];
self.level = 0;
self.floor_tileset = sample_create_floor_tileset();

/// @desc Builds and paints the current level, and puts the player on its start.
self.build_level = function() {
    var _preset = self.presets[self.level % array_length(self.presets)];
    var _generator = tw_generator_from_preset(_preset, self.level, { points: [{ tag: "coin", count: 12 }] });
    self.map = _generator.build_dungeon();
    self.walls = self.map.paint_walls("Walls");
    self.map.paint("Floor", self.floor_tileset);

    self.coins = self.map.points("coin");
    self.links = self.map.links();
    self.x = sample_get_cell_centre(self.map.start_point.x);
    self.y = sample_get_cell_centre(self.map.start_point.y);
};

self.build_level();
