extends "base_test.gd"


## Compares what is drawn around a target with a new painting of its expected cell.
func assert_draws(view, target, cell):
	assert_equal(view.local_to_map(target.position), view.world.wrap_cell(cell))
	var layer = view.get_child(0)
	var expected = create_layer(layer.tile_set)
	var tileset = TilewrightTileset.from_tile_set(layer.tile_set, 0, layer.terrains)
	var rect = Rect2i(view.world.wrap_cell(cell), Vector2i.ONE).grow(9)
	view.world.paint(expected, tileset, layer.world_layer, rect, Vector2i(-9, -9))
	var is_expected = func(step):
		var drawn = layer.get_tile_data_at(target.global_position + Vector2(step * 16))
		return drawn == expected.get_cell_tile_data(step)
	assert_true(
		expected.get_used_cells().size() == 361 and expected.get_used_cells().all(is_expected),
		str(cell)
	)
	expected.free()


func test_a_player_circles_the_world_three_times():
	var view = create_view("world", TilewrightStarterArt.create_surface_layers())
	var player = view.targets[0]
	player.position = Vector2(8.25, 8.25)
	var cell = view.world.start
	var chunks = {}
	view.chunk_loaded.connect(func(rect): chunks[rect] = true)
	view.chunk_unloaded.connect(func(rect): chunks.erase(rect))
	for jump in 78:
		var step = Vector2i(-1600, 800)
		player.position += Vector2(step * 16)
		cell += step
		view.flush()
		assert_draws(view, player, cell)
		assert_true(player.position.length() < 50000 and chunks.size() <= 9)
	assert_equal(view.local_to_map(player.position), view.world.start)
	assert_equal(player.position.posmod(16), Vector2(8.25, 8.25))


func test_walking_over_the_seam_and_the_end_of_the_integers():
	var view = create_view("world_small", TilewrightStarterArt.create_surface_layers())
	var player = view.targets[0]
	view.shift_distance = 64
	view.origin = Vector2i((1 << 30) - 100, view.world.start.y)
	var cell = view.origin
	for step in 30:
		player.position.x += 7 * 16
		cell.x += 7
		view.flush()
		assert_draws(view, player, cell)
	assert_true(view.origin.x < 4096)


func test_two_targets_meet_across_the_seam():
	var view = create_view("world_small", TilewrightStarterArt.create_surface_layers(), 2)
	var cell = view.world.start
	for step in 16:
		view.targets[1].position.x += 256 * 16
		cell.x += 256
		view.flush()
		assert_draws(view, view.targets[0], view.world.start)
		assert_draws(view, view.targets[1], cell)
	assert_equal(view.targets[1].position, view.targets[0].position)


func test_far_targets_stay_precise_with_the_nodes_beside_them():
	var view = create_view("world", TilewrightStarterArt.create_surface_layers(), 3)
	var holder = Node.new()
	view.add_child(holder)
	var chests = {}
	view.chunk_loaded.connect(
		func(rect):
			chests[rect] = Node2D.new()
			chests[rect].position = view.map_to_local(rect.position)
			holder.add_child(chests[rect])
	)
	view.chunk_unloaded.connect(
		func(rect):
			if rect in chests:
				chests[rect].free()
				chests.erase(rect)
	)
	var expected_positions = {}
	view.target_shifted.connect(func(target, offset): expected_positions[target] += offset)
	var cells = [view.world.start, view.world.start, view.world.start]
	var steps = [Vector2i(-70, 0), Vector2i(1600, 0), Vector2i(-900, 700)]
	for jump in 40:
		for index in 3:
			view.targets[index].position += Vector2(steps[index] * 16)
			cells[index] += steps[index]
			if jump == 10 * index + 5:
				cells[index] += Vector2i(20000, 3000)
				view.targets[index].position = view.map_to_local(cells[index])
			expected_positions[view.targets[index]] = view.targets[index].position
		view.flush()
		for index in 3:
			var target = view.targets[index]
			assert_draws(view, target, cells[index])
			assert_equal(target.position, expected_positions[target])
			assert_true(target.position.length() < 3 * 2048 * 16, str(target.position))
		for rect in chests:
			var chest = chests[rect]
			assert_equal(view.local_to_map(chest.position), view.world.wrap_cell(rect.position))
			assert_true(view.get_child(0).get_tile_data_at(chest.position) != null, str(rect))


func test_a_shift_moves_every_kind_of_descendant():
	var view = create_view("world_small", [TilewrightStarterArt.create_cave_layer()])
	var player = view.targets[0]
	var items = []
	var chains = [
		[Node.new(), Node2D.new()],
		[Node2D.new(), Node.new(), Node2D.new()],
		[Node2D.new(), Node2D.new()],
		[Node.new(), Label.new()],
		[Sprite2D.new(), Sprite2D.new()],
	]
	chains[-1][-1].top_level = true
	for chain in chains:
		var parent = view
		for node in chain:
			parent.add_child(node)
			parent = node
		items.append(parent)
	items.append(Node2D.new())
	view.get_child(0).add_child(items[-1])
	var hud = Label.new()
	view.add_child(CanvasLayer.new())
	view.get_child(-1).add_child(hud)
	var container = Node2D.new()
	view.add_child(container)
	player.reparent(container)
	player.position.x = 2050 * 16
	for item in items:
		item.global_position = player.position + Vector2(40, 8)
	var offsets = record_emissions(view.origin_shifted)
	view.flush()
	assert_equal(offsets, [Vector2(-2050 * 16, 0)])
	assert_equal([player.position, hud.position], [Vector2.ZERO, Vector2.ZERO])
	for item in items:
		assert_equal(item.global_position, Vector2(40, 8))


func test_a_scaled_layer_streams_and_shifts_in_its_own_cells():
	var layer = TilewrightStarterArt.create_cave_layer()
	layer.scale = Vector2(3, 3)
	layer.position = Vector2(4800, 0)
	var view = create_view("world_small", [layer])
	var player = view.targets[0]
	player.position = Vector2(4800 + 3000 * 48 + 24, 24)
	view.flush()
	var cell = view.world.wrap_cell(view.world.start + Vector2i(3000, 0))
	assert_equal([view.local_to_map(player.position), player.position], [cell, Vector2(4824, 24)])
	assert_equal(view.map_to_local(cell), player.position)
	assert_true(layer.get_tile_data_at(player.position) != null)


func test_zooming_out_stops_at_the_limit_without_errors():
	var view = create_view("world_small", [TilewrightStarterArt.create_cave_layer()])
	var camera = Camera2D.new()
	camera.zoom = Vector2(0.0001, 0.0001)
	view.targets[0].add_child(camera)
	view.radius = Vector2i.ZERO
	await wait_frames(3)
	view.max_radius = 24
	view.reach = 0
	view.flush()
	var layer = view.get_child(0)
	assert_true(layer.get_tile_data_at(Vector2(24, 24) * 16) != null)
	assert_equal(layer.get_tile_data_at(Vector2(80, 0) * 16), null)
	view.chunk_size = 0
	assert_logs("chunk_size", view.flush)
	await wait_frames(3)


func test_a_layer_changes_its_tiles_without_unloading_chunks():
	var view = create_view("world_small", TilewrightStarterArt.create_surface_layers())
	var layer = view.get_child(0)
	var unloaded = record_emissions(view.chunk_unloaded)
	layer.terrains.fill(3)
	view.flush()
	assert_equal(layer.get_tile_data_at(Vector2.ZERO).terrain, 3)
	layer.enabled = false
	await wait_frames()
	assert_equal(layer.get_child_count(true), 0)
	layer.enabled = true
	layer.tile_set = TilewrightStarterArt.create_cave_tile_set()
	layer.terrains = [0, 1]
	layer.world_layer = Tilewright.LAYER_CAVE
	view.get_child(1).free()
	await wait_frames()
	assert_draws(view, view.targets[0], view.world.start)
	assert_equal(unloaded, [])


func test_a_smoothed_camera_does_not_notice_a_shift():
	var view = create_view("world_small", [])
	var camera = Camera2D.new()
	camera.position_smoothing_enabled = true
	view.targets[0].add_child(camera)
	view.shift_distance = 64
	view.set_process(false)
	view.targets[0].position.x = 64 * 16
	camera.reset_smoothing()
	await get_tree().process_frame
	view.targets[0].position.x += 40
	await get_tree().process_frame
	var before = view.targets[0].get_global_transform_with_canvas().origin
	view.flush()
	assert_true(view.targets[0].position.x < 16)
	var after = view.targets[0].get_global_transform_with_canvas().origin
	assert_true(after.distance_to(before) < 0.1, str([before, after]))


func test_a_body_stays_in_its_tunnel_while_the_origin_shifts():
	var view = create_view("world_small", [TilewrightStarterArt.create_cave_layer()], 0)
	var body = CharacterBody2D.new()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.add_child(CollisionShape2D.new())
	body.get_child(0).shape = CircleShape2D.new()
	body.get_child(0).shape.radius = 5
	view.add_child(body)
	view.targets.append(body)
	view.shift_distance = 4
	# The pole is sea, so it has no caves of its own.
	for x in range(-15, 16):
		view.world.set_cave_depth(Vector2i(x, 0), 1)
	body.position = view.map_to_local(Vector2i(-15, 0))
	view.flush()
	var shifts = []
	view.origin_shifted.connect(shifts.append)
	for frame in 80:
		await get_tree().physics_frame
		body.velocity = Vector2(480, 200)
		body.move_and_slide()
	assert_equal(view.local_to_map(body.position), Vector2i(15, 0))
	assert_true(shifts.size() > 3)


func test_the_budget_spreads_chunks_over_frames():
	var view = create_view("world_small", [])
	var loads = []
	view.chunk_loaded.connect(loads.append)
	view.radius = Vector2i(40, 40)
	view.update(0)
	assert_equal(loads.size(), 1)
	view.flush()
	assert_true(loads.size() > 10)


func test_edits_show_at_once_and_survive_a_save():
	var view = create_view("world_small", [TilewrightStarterArt.create_cave_layer()])
	var world = view.world
	var player = view.targets[0]
	player.position = view.map_to_local(Vector2i.ZERO)
	view.flush()
	for cell in [Vector2i(-1, -1), Vector2i(0, -1), Vector2i(world.width, 0)]:
		assert_equal(world.set_cave_depth(cell, 3), OK)
		assert_draws(view, player, Vector2i.ZERO)
	var tile = world.get_tile(world.start)
	tile.biome = Tilewright.BIOME_VOLCANO
	world.set_tile(world.start, tile)
	var save = world.save_edits()
	world.clear_edits()
	view.flush()
	assert_draws(view, player, Vector2i.ZERO)
	assert_equal(world.load_edits(save), OK)
	assert_equal(world.get_value(world.start, Tilewright.LAYER_BIOME), Tilewright.BIOME_VOLCANO)
	world.revert(Tilewright.PLANE_CAVE, Vector2i.ZERO)
	assert_equal(
		assert_logs("Tilewright", func(): return world.load_edits(save.slice(1))), ERR_FILE_CORRUPT
	)
	assert_equal(world.get_edit_count(), 3)


func test_caves_dungeons_and_pictures():
	var world = TilewrightGenerator.from_preset("world_small", 7).open_world()
	var all = world.bounds
	var cave = world.get_caves(all)[0]
	assert_equal(world.get_tile(cave.stairs[0]).surface, Tilewright.SURFACE_STAIR)
	assert_equal(world.get_tile(cave.halls[0].centre).cave_depth, cave.halls[0].depth)
	var generator = TilewrightGenerator.from_preset("bsp", cave.dungeon_seed)
	var map = generator.build_dungeon()
	map.set_cell(map.start, Tilewright.CELL_WALL)
	world.set_dungeon_cell(cave.id, map.start, Tilewright.CELL_WALL)
	assert_equal(
		world.build_dungeon(cave.id, TilewrightGenerator.from_preset("bsp")).get_cells(),
		map.get_cells()
	)
	var picture := TilewrightGenerator.from_preset("world").open_world().get_picture(
		all, Vector2i(64, 32)
	)
	assert_equal([picture.get_size(), picture.get_reference_count()], [Vector2i(64, 32), 1])
	assert_equal(world.get_overview(cave.bounds, cave.bounds.size), world.read(cave.bounds))
	var tile = world.get_tile(world.start)
	var pixels = world.get_picture(Rect2i(world.start, Vector2i.ONE), Vector2i.ONE, 2)
	assert_equal(tile.get_color(Tilewright.LAYER_BIOME), pixels.get_pixel(0, 0))
	assert_equal(world.start_prefetch(cave.bounds).wait(), OK)
	assert_logs("`world_layer` is 99", func(): world.read_layer(all, 99))
	assert_logs("limit is 268435456", func(): world.read(Rect2i(0, 0, 1 << 20, 1 << 20)))


func test_torus_and_noise():
	var torus = TilewrightTorus.create(Vector2(100, 50))
	assert_equal(torus.wrap(Vector2(-1e-6, 52)), Vector2(0, 2))
	assert_equal(torus.nearest(Vector2(1, 0), Vector2(98, 0)), Vector2(101, 0))
	assert_equal(torus.distance(Vector2(98, 48), Vector2(1, 2)), 5.0)
	var noise = TilewrightNoise.new()
	var values = noise.read(Rect2i(-4, 0, 8, 8))
	assert_equal(values, noise.read(Rect2i(noise.width - 4, noise.height, 8, 8)))
	assert_true(values[0] != values[63])
	noise.octaves = 99
	assert_logs("octaves", func(): noise.read(Rect2i(0, 0, 1, 1)))
