extends "base_test.gd"


func test_the_level_node_follows_its_generator():
	var level = TilewrightLevel.new()
	level.generator = TilewrightGenerator.from_preset("cave")
	add_child(level)
	assert_equal(level.get_used_cells().size(), 80 * 50)
	for background in [false, true]:
		level.build_in_background = background
		level.generator.width -= 10
		level.generator.seed += 1
		assert_equal((await level.built).get_cells(), level.generator.build_dungeon().get_cells())
		assert_equal(level.get_used_rect().size.x, level.generator.width)
	level.tile_set = create_complete_tile_set()
	await get_tree().process_frame
	await get_tree().process_frame
	assert_equal(level.get_used_cells().size(), get_wall_cells(level.map).size())


func test_the_level_node_shows_a_map_from_elsewhere():
	var level = TilewrightLevel.new()
	level.map = TilewrightGenerator.from_json('{"preset": "cave", "width": 33}').build_dungeon()
	add_child(level)
	assert_equal(level.get_used_rect(), level.map.bounds)
	var dungeon = TilewrightGenerator.from_preset("bsp").build_dungeon()
	level.generator = TilewrightGenerator.from_preset("cave")
	level.map = dungeon
	await get_tree().process_frame
	assert_equal(level.map, dungeon)
	assert_equal(level.get_used_rect(), dungeon.bounds)

	level.map = build_map("cave", {"width": 20, "height": 20})
	var expected_tiles = read_tiles(level)
	dungeon.fill(dungeon.bounds, Tilewright.CELL_FLOOR)
	assert_equal(read_tiles(level), expected_tiles)
	var errors = []
	level.failed.connect(errors.append)
	level.generator.min_floor = 1.0
	assert_logs("min_floor", level.build)
	assert_equal([errors.size(), read_tiles(level)], [1, expected_tiles])


func test_a_map_releases_the_cells_that_another_paints():
	var maps = [build_map("cave"), build_map("cave", {"width": 30, "height": 20})]
	var layers = [
		create_layer(create_complete_tile_set()), create_layer(create_complete_tile_set())
	]
	for map in maps:
		map.paint_walls(layers[0], 0, 0)
	maps[0].fill(maps[0].bounds, Tilewright.CELL_WALL)
	for map in maps:
		map.paint_walls(layers[1], 0, 0)
	assert_equal(read_tiles(layers[0]), read_tiles(layers[1]))


func test_nothing_leaks_over_a_thousand_rebuilds():
	var level = TilewrightLevel.new()
	level.generator = TilewrightGenerator.from_json('{"preset": "cave", "width": 32, "height": 24}')
	add_child(level)
	var readings = []
	for rebuilds in [100, 1000]:
		for rebuild in rebuilds:
			level.generator.seed = rebuild % 100
			level.build()
			level.map.get_points()
			level.generator.get_property_list()
			if rebuild % 10 == 0:
				await get_tree().process_frame
		await get_tree().process_frame
		var objects = Performance.get_monitor(Performance.OBJECT_COUNT)
		readings.append([objects, OS.get_static_memory_usage(), get_resident_kilobytes()])
	assert_equal(readings[1][0], readings[0][0])
	assert_true(readings[1][1] - readings[0][1] < 16000, str(readings))
	assert_true(readings[1][2] - readings[0][2] < 1000, str(readings))


## Unlike Godot's own count, this includes Rust's memory.
func get_resident_kilobytes():
	return (
		FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1].to_int() * 4
	)


func test_repainting_keeps_the_instances_of_scene_tiles():
	var tile_set = TileSet.new()
	var scene = PackedScene.new()
	var prototype = Node2D.new()
	scene.pack(prototype)
	prototype.free()
	tile_set.add_source(TileSetScenesCollectionSource.new(), 0)
	var tileset = TilewrightTileset.create(Tilewright.SCHEME_BLOB)
	var scene_id = tile_set.get_source(0).create_scene_tile(scene)
	tileset.add_plain(Tilewright.TERRAIN_FLOOR, tileset.index_tile(0, Vector2i.ZERO, scene_id))
	var level = TilewrightLevel.new()
	level.tile_set = tile_set
	level.tileset = tileset
	level.map = build_map("cave", {width = 30, height = 20})
	add_child(level)
	await wait_frames(3)
	var instances = level.get_children()
	assert_equal(instances.size(), 600 - get_wall_cells(level.map).size())
	level.map.repaint()
	level.map.paint(level, tileset)
	level.solid_outside = false
	await wait_frames(3)
	assert_equal(level.get_children(), instances)
