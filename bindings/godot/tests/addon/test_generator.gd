extends "base_test.gd"


func test_every_preset_gives_what_c_gives():
	assert_true(Tilewright.get_presets().size() >= 9)
	for preset in Tilewright.get_presets():
		for number in [7, -3494269252759342425]:
			var output = []
			assert_equal(
				OS.execute(OS.get_cmdline_user_args()[0], [preset, str(number)], output), 0
			)
			var generator = TilewrightGenerator.from_preset(preset, number)
			var bytes = (
				read_world_bytes(generator) if generator.is_world() else read_level_bytes(generator)
			)
			assert_true(bytes.hex_encode() == output[0], preset)


func read_level_bytes(generator):
	var map = generator.build_dungeon()
	var info = [map.width, map.height, map.start.x, map.start.y, map.exit.x, map.exit.y]
	info += [map.get_rooms().size(), map.get_links().size()]
	var numbers = map.get_distance_layer() + PackedInt32Array(info)
	return map.get_cells() + map.get_masks() + numbers.to_byte_array()


func read_world_bytes(generator):
	var world = generator.open_world()
	var info = PackedInt32Array([world.width, world.height, world.start.x, world.start.y])
	return world.read(Rect2i(-32, world.start.y, 64, 64)) + info.to_byte_array()


func test_every_setting_is_a_property_with_its_default():
	for preset in Tilewright.get_presets():
		var generator = TilewrightGenerator.from_preset(preset)
		var before = generator.to_json()
		var settings = JSON.parse_string(Tilewright.get_recipe_schema(preset)).properties
		for key in settings:
			if key not in ["$schema", "format", "preset", "seed"]:
				assert_equal(
					JSON.parse_string(JSON.stringify(generator.get(key))), settings[key].default
				)
				generator.set(key, generator.get(key))
		assert_equal(generator.to_json(), before)


func test_settings_have_static_types():
	var generator := TilewrightGenerator.from_preset("cave")
	generator.wall_fraction = 0.5
	var values := [generator.width, generator.wall_fraction, generator.wrap, generator.fill]
	var width := generator.width
	assert_equal(values, [width, 0.5, false, "random"])


func test_a_saved_generator_keeps_its_whole_recipe():
	for preset in Tilewright.get_presets():
		var generator = TilewrightGenerator.from_preset(preset)
		if preset != "cave":
			generator.set_setting("seed", "a phrase")
		assert_equal(ResourceSaver.save(generator, "user://generator.tres"), OK)
		assert_true("width" in FileAccess.get_file_as_string("user://generator.tres"), preset)
		ResourceLoader.load_threaded_request("user://generator.tres", "", false, 0)
		assert_equal(
			ResourceLoader.load_threaded_get("user://generator.tres").to_json(), generator.to_json()
		)
		assert_equal(generator.duplicate().to_json(), generator.to_json())


func test_lists_through_scripts_and_the_inspector():
	var generator = TilewrightGenerator.from_preset("isaac", 3)
	generator.points = [{tag = "chest", count = 2}]
	generator.set("points_count", 2)
	generator.set("points/1/tag", "boss")
	generator.set("points/1/roles", 1 << Tilewright.ROLE_BOSS)
	assert_equal(generator.get_setting("points.1.roles"), ["boss"])
	assert_equal(generator.get("points/1/roles"), 1 << Tilewright.ROLE_BOSS)
	var map = generator.build_dungeon()
	assert_equal([map.get_points().size(), map.get_points("chest").size()], [3, 2])
	assert_equal(map.get_tags(), PackedStringArray(["chest", "boss"]))
	assert_equal(map.get_rooms()[map.get_points("boss")[0].room].role, Tilewright.ROLE_BOSS)


func test_changing_the_preset_can_be_undone():
	var generator = TilewrightGenerator.from_preset("cave", 5)
	generator.width = 33
	generator.preset = "mines"
	assert_equal([generator.width, generator.seed], [80, 5])
	generator.preset = "cave"
	assert_equal(generator.width, 33)


func test_bad_settings_are_errors_that_change_nothing():
	var generator = TilewrightGenerator.from_preset("cave")
	var before = generator.to_json()
	var loop = []
	loop.append(loop)
	assert_equal(assert_logs("cave", func(): return TilewrightGenerator.from_preset("caev")), null)
	assert_equal(assert_logs("JSON", func(): return TilewrightGenerator.from_json("{")), null)
	assert_logs("`width` is -1", func(): generator.width = -1)
	assert_logs("rooms", func(): generator.rooms = 5)
	assert_logs("cave", func(): generator.preset = "caev")
	assert_logs("`wall_fraction`", func(): generator.wall_fraction = NAN)
	assert_logs("nested", func(): generator.set_setting("passes", loop))
	assert_logs("Vector2", func(): generator.set_setting("width", Vector2.ONE))
	assert_logs("2^53", func(): generator.set_setting("seed", 1e18))
	assert_logs("`map` is null", func(): generator.pin(null))
	assert_logs("level", func(): generator.open_world())
	assert_equal(
		assert_logs("width", func(): return generator.set_setting("widht", 9)), ERR_INVALID_DATA
	)
	assert_true("widht" in Tilewright.get_last_error())
	assert_equal(generator.to_json(), before)
	loop.clear()


func test_a_dungeon_reports_its_graph():
	var map = build_map("isaac", {locks = 1, stages = true})
	var rooms = map.get_rooms()
	var layer = map.get_room_layer()
	for number in rooms.size():
		var centre = rooms[number].centre
		assert_true(rooms[number].bounds.has_point(centre))
		assert_equal(layer[centre.y * map.width + centre.x], number)
		assert_equal(map.get_room_at(centre), number)
	for link in map.get_links():
		assert_true(not map.is_wall(link.door.position))
		assert_true(
			rooms[link.from].depth <= rooms[link.to].depth or link.kind == Tilewright.LINK_SECRET
		)
	assert_equal(map.get_links()[map.get_keys()[0].link].kind, Tilewright.LINK_LOCKED)
	assert_equal(map.get_stages()[-1].map.get_cells(), map.get_cells())
	assert_true("depth: 0" in str(rooms[map.get_room_at(map.start)]))
	assert_true(build_map("rooms_and_mazes").get_arches().size() > 0)


func test_a_locked_door_bars_the_path_to_the_exit_but_not_to_its_key():
	var map = build_map("bsp", {locks = 1})
	var key = map.get_keys()[0]
	assert_equal(map.fill(map.get_links()[key.link].door, Tilewright.CELL_WALL), OK)
	assert_true(map.get_path(map.start, map.exit).is_empty())
	var path = map.get_path(map.start, key.position)
	assert_equal([path[0], path[-1]], [map.start, key.position])
	var distances = map.get_distance_layer_from(key.position)
	assert_equal(distances[map.start.y * map.width + map.start.x], path.size() - 1)
	assert_logs("outside", func(): map.fill(map.bounds.grow(1), Tilewright.CELL_WALL))
	assert_logs("outside", func(): map.get_path(map.start, map.size))


func test_rules_and_pins():
	var blinker = PackedByteArray([0, 0, 0, 1, 1, 1, 0, 0, 0])
	var map = TilewrightMap.from_cells(blinker, 3, 3)
	var life = TilewrightRule.parse("B3/S23")
	life.edge = Tilewright.EDGE_FLOOR
	assert_equal(map.step(life), OK)
	assert_equal(map.get_cells(), PackedByteArray([0, 1, 0, 0, 1, 0, 0, 1, 0]))
	map.step(life, 1, 4)
	assert_equal(map.get_cells().count(Tilewright.CELL_WALL), 9)
	assert_logs("`steps` is -1", func(): map.step(life, -1))
	assert_logs("`cell` is 9", func(): map.set_cell(Vector2i.ZERO, 9))
	assert_logs("cells", func(): TilewrightMap.from_cells(blinker, 4, 4))
	map.set_cell(Vector2i(2, 2), Tilewright.CELL_PERMANENT_FLOOR)
	var generator = TilewrightGenerator.from_preset("cave")
	assert_equal(generator.pin(map), OK)
	assert_equal(typeof(generator.pins), TYPE_PACKED_STRING_ARRAY)
	assert_equal(
		generator.build_dungeon().get_cell(Vector2i(2, 2)), Tilewright.CELL_PERMANENT_FLOOR
	)


func test_jobs_and_threads():
	var generator = TilewrightGenerator.from_preset("bsp", 2)
	var cells = generator.build_dungeon().get_cells()
	var map = await generator.start_build().completed
	assert_equal(map.get_cells(), cells)
	assert_equal(generator.get_digest(), generator.duplicate().get_digest())
	assert_true(generator.get_digest() != TilewrightGenerator.from_preset("bsp", 3).get_digest())
	var thread = Thread.new()
	thread.start(generator.build_dungeon)
	assert_equal(thread.wait_to_finish().get_cells(), cells)

	var huge = TilewrightGenerator.from_json('{"preset": "cave", "width": 16384, "height": 16384}')
	var job = huge.start_build()
	assert_true(job.is_running())
	assert_logs("running", job.take_map)
	job.cancel()
	assert_equal(await job.completed, null)
	assert_equal(job.poll(), Tilewright.JOB_CANCELLED)
	var watcher = weakref(job)
	job = null
	await get_tree().process_frame
	assert_equal(watcher.get_ref(), null)
	Tilewright.stop_jobs()
