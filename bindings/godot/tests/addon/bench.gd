extends SceneTree
## Painting beside Godot's own solver, each feature, and the frames of a sprint across the seam.

const BaseTest = preload("base_test.gd")
const SPRINT_FRAMES = 1200
const TILES_PER_FRAME = Vector2(1.0, 0.25)


func _initialize():
	await process_frame
	for side in [64, 256]:
		bench_painting(side)
	bench_digging(1024)
	bench_level_features()
	bench_world_features()
	await bench_streaming("surface, two layers", TilewrightStarterArt.create_surface_layers())
	await bench_streaming("cave plane, with collision", [TilewrightStarterArt.create_cave_layer()])
	quit()


## The best time of some action on a new layer, in milliseconds. The engine's drawing is left out.
func measure_best_time(runs, tile_set, action):
	var times = []
	for run in runs:
		var layer = TileMapLayer.new()
		layer.tile_set = tile_set
		var start_time = Time.get_ticks_usec()
		action.call(layer)
		times.append((Time.get_ticks_usec() - start_time) / 1000.0)
		layer.free()
	return times.min()


func bench_painting(side):
	var generator = TilewrightGenerator.from_preset("cave", 7)
	generator.width = side
	generator.height = side
	var tile_set = BaseTest.create_complete_tile_set()
	var walls = BaseTest.get_wall_cells(generator.build_dungeon())
	var own_time = measure_best_time(
		50, tile_set, func(layer): generator.build_dungeon().paint_walls(layer, 0, 0)
	)
	var godot_time = measure_best_time(
		3, tile_set, func(layer): layer.set_cells_terrain_connect(walls, 0, 0)
	)
	print(
		(
			"cave %d², %d walls: build and paint_walls %.2f ms, set_cells_terrain_connect %.0f ms: %.0fx"
			% [side, walls.size(), own_time, godot_time, godot_time / own_time]
		)
	)


func bench_digging(side):
	var generator = TilewrightGenerator.from_preset("cave", 7)
	generator.width = side
	generator.height = side
	var map = generator.build_dungeon()
	var layer = TileMapLayer.new()
	layer.tile_set = BaseTest.create_complete_tile_set()
	map.paint_walls(layer, 0, 0)
	var start_time = Time.get_ticks_usec()
	var dug = range(side).filter(func(at): return map.dig(Vector2i(at, at))).size()
	print("cave %d²: dig %.1f µs" % [side, float(Time.get_ticks_usec() - start_time) / dug])
	layer.free()


## Prints the best time of some action, for each of the `count` things that it does.
func print_timing(title, count, action):
	var each = measure_best_time(5, BaseTest.create_complete_tile_set(), action) * 1e6 / count
	print("%-52s %10.1f ns each of %d" % [title, each, count])


func bench_level_features():
	var tileset = TilewrightTileset.from_tile_set(BaseTest.create_complete_tile_set(), 0, [-1, 0])
	for size in [Vector2i(80, 21), Vector2i(1001, 777)]:
		var cave = create_generator({preset = "cave", width = size.x, height = size.y})
		var map = cave.build_dungeon()
		var jobs = {
			"build": func(_layer): cave.build_dungeon(),
			"get_cells": func(_layer): map.get_cells(),
			"get_tiles": func(_layer): map.get_tiles(tileset),
			"get_distance_layer": func(_layer): map.get_distance_layer(),
			"get_path, start to exit": func(_layer): map.get_path(map.start, map.exit),
			"paint": func(layer): map.paint(layer, tileset),
			"paint_walls": func(layer): map.paint_walls(layer, 0, 0),
		}
		for job in jobs:
			print_timing("cave %s: %s" % [size, job], size.x * size.y, jobs[job])
	var staged = create_generator({preset = "cave", width = 1001, height = 777, stages = true})
	print_timing(
		"build and get_stages", 1001 * 777, func(_layer): staged.build_dungeon().get_stages()
	)
	var bsp = create_generator({preset = "bsp", rooms = 500, points = [{count = 1000}]})
	var dungeon = bsp.build_dungeon()
	print_timing("bsp: build", 500, func(_layer): bsp.build_dungeon())
	for list in [dungeon.get_rooms, dungeon.get_links, dungeon.get_points]:
		print_timing("bsp: " + list.get_method(), list.call().size(), func(_layer): list.call())
	var cells = create_random_cells(dungeon.size)
	print_timing("bsp: is_wall", cells.size(), func(_layer): cells.map(dungeon.is_wall))
	print_timing("bsp: get_room_at", cells.size(), func(_layer): cells.map(dungeon.get_room_at))


func bench_world_features():
	var world = create_generator({preset = "world"}).open_world()
	var cells = create_random_cells(Vector2i(300, 300))
	var rows = cells.slice(0, 200).map(func(cell): return Rect2i(cell, Vector2i(333, 1)))
	var tileset = TilewrightTileset.create(Tilewright.SCHEME_BLOB)
	for terrain in 200:
		tileset.add_sheet(terrain, Tilewright.ORDER_GODOT, terrain)
	var tiles = world.get_tiles.bind(tileset, Tilewright.LAYER_HEIGHT, Rect2i(7, 7, 333, 211))
	var value = world.get_value.bind(Tilewright.LAYER_BIOME)
	var edit = world.set_cave_depth.bind(3)
	print_timing("world: get_tile", cells.size(), func(_layer): cells.map(world.get_tile))
	print_timing("world: get_value", cells.size(), func(_layer): cells.map(value))
	print_timing("world: read a row of 333", rows.size(), func(_layer): rows.map(world.read))
	print_timing("world: get_tiles of 200 terrains", 333 * 211, func(_layer): tiles.call())
	print_timing("world: set_cave_depth", cells.size(), func(_layer): cells.map(edit))
	print_timing(
		"world: save and load", cells.size(), func(_layer): world.load_edits(world.save_edits())
	)


func create_generator(settings):
	return TilewrightGenerator.from_json(JSON.stringify(settings))


func create_random_cells(size):
	seed(1)
	return range(20000).map(func(_index): return Vector2i(randi() % size.x, randi() % size.y))


## Times the view's whole update, with the engine's action on the new chunks, at 60 frames a second.
func bench_streaming(title, layers):
	Engine.max_fps = 60
	var view = TilewrightWorldView.new()
	var player = Node2D.new()
	view.generator = TilewrightGenerator.from_preset("world", 7)
	view.radius = Vector2i(56, 39)
	view.shift_distance = 512
	view.targets.append(player)
	for child in layers + [player]:
		view.add_child(child)
	root.add_child(view)
	view.set_process(false)
	view.origin = Vector2i(-(SPRINT_FRAMES >> 1), view.world.start.y)
	# A TileSet that code has just made changes once more in the next frame.
	await process_frame
	await process_frame
	view.flush()
	var times = []
	var incomplete_frames = 0
	for frame in SPRINT_FRAMES:
		await process_frame
		player.position += TILES_PER_FRAME * 16
		var start_time = Time.get_ticks_usec()
		view.update(view.budget_ms)
		times.append((Time.get_ticks_usec() - start_time) / 1000.0)
		incomplete_frames += int(
			layers[0].get_tile_data_at(player.position + Vector2(640, 360)) == null
		)
	view.free()
	times.sort()
	var figures = [0.5, 0.99].map(func(quantile): return times[int(quantile * SPRINT_FRAMES)])
	print(
		(
			"sprint, %s: median %.2f ms, 99%% %.2f ms, worst %.2f ms; %d frames with an unloaded corner"
			% ([title] + figures + [times[-1], incomplete_frames])
		)
	)
