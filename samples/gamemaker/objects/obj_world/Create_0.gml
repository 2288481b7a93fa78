/// @desc Open the world, and paint around the start
var _generator = tw_generator_from_preset("world", 7);
self.world = _generator.open_world();

// Everything moves back to the room's origin after 1024 tiles, so that positions stay precise.
self.world_view = self.world.create_view({ shift_distance: 1024 });
self.world_view.add_layer("Land", sample_create_theme_tileset(TW_THEME_WORLD_BIOMES), { world_layer: TW_LAYER_BIOME });
self.world_view.add_layer("Water", sample_create_theme_tileset(TW_THEME_WORLD_SURFACES), { world_layer: TW_LAYER_SURFACE });

self.x = sample_get_cell_centre(self.world.start_point.x);
self.y = sample_get_cell_centre(self.world.start_point.y);
sample_centre_camera(self.x, self.y);
self.world_view.flush(view_camera[0]);
