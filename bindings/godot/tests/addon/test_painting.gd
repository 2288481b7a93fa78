extends "base_test.gd"


func test_the_same_tiles_as_godot_in_each_mode_and_shape():
	var map = build_map("cave", {width = 36, height = 28})
	for options in [[0, 0], [1, 0], [2, 0], [0, 2], [0, 14]]:
		var tile_set = create_complete_tile_set(options[0], options[1])
		var actual = create_layer(tile_set)
		var expected = create_layer(tile_set)
		assert_equal(map.paint_walls(actual, 0, 0), OK)
		expected.set_cells_terrain_connect(get_wall_cells(map), 0, 0, false)
		assert_true(read_tiles(actual) == read_tiles(expected), str(options))


func test_alternatives_follow_their_probability():
	var tile_set = create_complete_tile_set()
	var source = tile_set.get_source(0)
	for probability in [3.0, 0.0]:
		var data = source.get_tile_data(
			get_atlas_coords(255), source.create_alternative_tile(get_atlas_coords(255))
		)
		data.terrain_set = 0
		data.terrain = 0
		data.probability = probability
		for neighbour in NEIGHBOURS:
			data.set_terrain_peering_bit(neighbour, 0)
	var cells = PackedByteArray()
	cells.resize(100 * 100)
	cells.fill(Tilewright.CELL_WALL)
	var map = TilewrightMap.from_cells(cells, 100, 100)
	map.edge = Tilewright.EDGE_WALL
	var layer = create_layer(tile_set)
	map.paint_walls(layer, 0, 0)
	var counts = [0, 1, 2].map(
		func(id): return layer.get_used_cells_by_id(0, get_atlas_coords(255), id).size()
	)
	assert_true(absi(counts[1] - 7500) < 200 and counts[0] + counts[1] == 10000, str(counts))


func test_missing_tiles_warn_once_and_leave_no_hole():
	var tile_set = create_complete_tile_set()
	tile_set.get_source(0).remove_tile(get_atlas_coords(1 + 16))
	var layer = create_layer(tile_set)
	var map = build_map("cave")
	assert_logs("lacks 1 of its 47 tiles", func(): map.paint_walls(layer, 0, 0))
	map.paint_walls(layer, 0, 0)
	assert_equal(layer.get_used_cells().size(), get_wall_cells(map).size())
	assert_equal(TilewrightTileset.from_tile_set(tile_set).get_missing(0), PackedByteArray([17]))


func test_painting_a_part_leaves_the_rest_alone():
	var tile_set = create_complete_tile_set()
	var map = build_map("cave", {width = 30, height = 20})
	var offset = Vector2i(-40, 5)
	var empty = create_layer(tile_set)
	var used = create_layer(tile_set)
	for cell in [Vector2i(-41, 5), Vector2i(40000, 0), offset + map.start]:
		used.set_cell(cell, 0, Vector2i.ZERO)
	map.paint_walls(empty, 0, 0, offset)
	map.paint_walls(used, 0, 0, offset)
	assert_equal(empty.get_used_rect(), Rect2i(offset, map.size))
	for cell in [Vector2i(-41, 5), Vector2i(40000, 0)]:
		empty.set_cell(cell, 0, Vector2i.ZERO)
	assert_equal(read_tiles(used), read_tiles(empty))


func test_digging_retiles_only_around_the_cell():
	for wraps in [false, true]:
		var map = build_map("cave", {width = 40, height = 30, wrap = wraps})
		var layer = create_layer(TilewrightStarterArt.create_cave_tile_set())
		map.paint_terrains(layer, 0, 0, 1)
		var far = Vector2i(20, 29)
		var erased_coords = layer.get_cell_atlas_coords(far)
		layer.erase_cell(far)
		var dug = get_wall_cells(map).filter(func(cell): return cell.x < 3 and map.dig(cell))
		assert_true(dug.size() > 5 and not map.dig(map.start) and not map.dig(Vector2i(-1, 0)))
		map.fill(Rect2i(30, 0, 10, 4), Tilewright.CELL_FLOOR)
		map.set_cell(Vector2i(35, 2), Tilewright.CELL_WALL)
		assert_equal(layer.get_cell_source_id(far), -1)
		layer.set_cell(far, 0, erased_coords)
		var expected = create_layer(layer.tile_set)
		map.paint_terrains(expected, 0, 0, 1)
		assert_equal(read_tiles(layer), read_tiles(expected))
		layer.free()
		assert_equal(map.repaint(), OK)


func test_a_sheet_order_needs_no_peering_bits():
	var map = build_map("mines")
	var layer = create_layer(TilewrightStarterArt.create_cave_tile_set())
	var tileset = TilewrightTileset.from_order(Tilewright.ORDER_GODOT, Tilewright.TERRAIN_WALL)
	assert_equal(map.paint(layer, tileset), OK)
	var slots = Tilewright.get_order_masks(Tilewright.ORDER_GODOT)
	for cell in get_wall_cells(map):
		var coords = layer.get_cell_atlas_coords(cell)
		assert_equal(slots[coords.y * 12 + coords.x], map.get_mask(cell))
	var tiles = tileset.get_painted_tiles(layer, map.bounds)
	assert_equal(tiles, map.get_tiles(tileset))

	var grid = TilewrightTerrainGrid.new()
	grid.terrains = tileset.get_terrains_of(tiles, Tilewright.TERRAIN_FLOOR)
	grid.bounds = map.bounds
	grid.outside = Tilewright.TERRAIN_FLOOR
	assert_equal(grid.get_tile_masks(tileset), map.get_tile_masks(tileset))
	var again = create_layer(layer.tile_set)
	grid.paint(again, tileset)
	assert_equal(read_tiles(again), read_tiles(layer))
	grid.set_cell(map.start, Tilewright.TERRAIN_WALL)
	map.set_cell(map.start, Tilewright.CELL_WALL)
	assert_equal(
		[grid.get_cell(map.start), read_tiles(again)], [Tilewright.TERRAIN_WALL, read_tiles(layer)]
	)
	assert_logs("outside the grid", func(): grid.set_cell(map.size, 0))

	var dual = TilewrightTileset.from_order(Tilewright.ORDER_DUAL_GRID, 1, 3)
	assert_equal(map.get_tiles(dual).size(), 81 * 22)
	assert_logs(
		"Tilewright: the layer's TileSet lacks",
		func(): map.paint(create_layer(layer.tile_set), dual)
	)
	var edges = TilewrightSheet.create(Tilewright.ORDER_EDGES, Tilewright.PALETTE_ROCK, 0)
	assert_logs("does not match", func(): edges.add_to(tileset, 1, 0))


func test_an_edit_shows_only_where_a_scrolled_window_now_has_it():
	var map = build_map("cave")
	var tileset = TilewrightTileset.from_tile_set(create_complete_tile_set(), 0, [-1, 0])
	var layers = [
		create_layer(create_complete_tile_set()), create_layer(create_complete_tile_set())
	]
	var windows = [Rect2i(0, 0, 30, 20), Rect2i(7, 3, 30, 20), Rect2i(12, 9, 10, 5)]
	for window in windows:
		map.paint(layers[0], tileset, window, Vector2i(5, 5) - window.position / 2)
	for cell in [Tilewright.CELL_WALL, Tilewright.CELL_FLOOR]:
		map.fill(Rect2i(4, 4, 14, 9), cell)
		var copy = TilewrightMap.from_cells(map.get_cells(), map.width, map.height)
		for window in windows:
			copy.paint(layers[1], tileset, window, Vector2i(5, 5) - window.position / 2)
		assert_equal(read_tiles(layers[0]), read_tiles(layers[1]))


func test_a_sheet_and_its_peering_bits_choose_the_same_tiles():
	var map = build_map("cave")
	var by_bits = create_layer(TilewrightStarterArt.create_cave_tile_set())
	var by_sheet = create_layer(by_bits.tile_set)
	var sheet = TilewrightSheet.create(0, Tilewright.PALETTE_ROCK, Tilewright.PALETTE_EARTH)
	map.paint(by_sheet, sheet.create_tileset())
	map.paint_terrains(by_bits, 0, 0, 1)
	assert_equal(read_tiles(by_bits), read_tiles(by_sheet))


func test_a_terrain_draws_no_transition_against_one_that_lies_on_it():
	var sand_and_ash = {
		Tilewright.PALETTE_SAND: Tilewright.PALETTE_GRASS,
		Tilewright.PALETTE_ASH: Tilewright.PALETTE_SAND,
	}
	var tileset = TilewrightTileset.from_tile_set(
		TilewrightStarterArt.create_tile_set(sand_and_ash)
	)
	var grid = TilewrightTerrainGrid.new()
	grid.terrains = [2, 0, 1]
	grid.bounds = Rect2i(0, 0, 3, 1)
	assert_equal(grid.get_tile_masks(tileset).slice(1), PackedByteArray([31, 31]))


func test_bad_arguments_are_errors():
	var map = build_map("cave")
	var layer = create_layer(create_complete_tile_set())
	assert_logs("`layer` is null", func(): map.paint_walls(null, 0, 0))
	assert_logs("must be a TileMapLayer", func(): map.call("paint_walls", self, 0, 0))
	assert_logs("no TileSet", func(): map.paint_walls(create_layer(null), 0, 0))
	assert_logs("`terrain_set` is 1", func(): map.paint_walls(layer, 1, 0))
	assert_logs("`terrain` is 4", func(): map.paint_walls(layer, 0, 4))
	assert_logs("32767", func(): map.paint_walls(layer, 0, 0, Vector2i(32760, 0)))
	var tileset = TilewrightTileset.from_tile_set(layer.tile_set)
	assert_logs("negative", func(): map.paint(layer, tileset, Rect2i(0, 0, -1, 4)))
	assert_logs("limit for painting", func(): map.paint(layer, tileset, Rect2i(0, 0, 9000, 9000)))
	assert_logs(
		"limit is 268435456", func(): map.get_tiles(tileset, Rect2i(0, 0, 1 << 30, 1 << 30))
	)
	layer.tile_set.add_terrain(0)
	assert_logs("has no tiles", func(): map.paint_walls(layer, 0, 1))
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	assert_logs("square grid", func(): map.paint_walls(layer, 0, 0))
	assert_equal(layer.get_used_cells().size(), 0)


func count_mismatched_sides(layer, rect):
	var mismatch_count = 0
	var shared_bits = {
		Vector2i.RIGHT: [[0, 8], [15, 11], [3, 7]], Vector2i.DOWN: [[4, 12], [3, 15], [7, 11]]
	}
	for cell in layer.get_used_cells().filter(rect.has_point):
		for step in shared_bits:
			var data = layer.get_cell_tile_data(cell)
			var next = layer.get_cell_tile_data(cell + step)
			for pair in shared_bits[step]:
				if data.is_valid_terrain_peering_bit(pair[0]):
					var bit = data.get_terrain_peering_bit(pair[0])
					mismatch_count += int(bit != next.get_terrain_peering_bit(pair[1]))
	return mismatch_count


## Terrain `n` is source `n`, and has a complete set of transition tiles against the other terrain.
func create_mutual_tile_set(mode):
	var tile_set = create_complete_tile_set(mode)
	tile_set.add_terrain(0)
	tile_set.add_source(create_complete_tile_set(mode).get_source(0))
	for terrain in 2:
		var source = tile_set.get_source(terrain)
		for index in source.get_tiles_count():
			var data = source.get_tile_data(source.get_tile_id(index), 0)
			data.terrain = terrain
			for neighbour in NEIGHBOURS.filter(data.is_valid_terrain_peering_bit):
				var is_inside = data.get_terrain_peering_bit(neighbour) == 0
				data.set_terrain_peering_bit(neighbour, terrain if is_inside else 1 - terrain)
	return tile_set


func test_mutual_transitions_draw_one_boundary():
	var map = build_map("cave", {width = 40, height = 26})
	for mode in 3:
		for wall in 2:
			var layer = create_layer(create_mutual_tile_set(mode))
			assert_equal(map.paint_terrains(layer, 0, wall, 1 - wall), OK)
			assert_equal(count_mismatched_sides(layer, map.bounds.grow(-1)), 0)
			assert_equal(layer.get_used_cells_by_id(wall).size(), get_wall_cells(map).size())


func test_the_more_complete_transition_set_draws_the_boundary():
	var map = build_map("cave", {width = 40, height = 26})
	var layer = create_layer(create_mutual_tile_set(0))
	for mask in [1, 4, 31, 124]:
		layer.tile_set.get_source(1).remove_tile(get_atlas_coords(mask))
	assert_logs("lacks 4 of", func(): map.paint_terrains(layer, 0, 1, 0))
	assert_equal(count_mismatched_sides(layer, map.bounds.grow(-1)), 0)


func test_warnings_name_centreless_and_isolated_tiles():
	var tile_set = create_complete_tile_set()
	var source = tile_set.get_source(0)
	source.remove_tile(get_atlas_coords(0))
	assert_logs("on: the centre only.", func(): TilewrightTileset.from_tile_set(tile_set))
	source.get_tile_data(get_atlas_coords(17), 0).terrain = -1
	var expected = "no centre terrain, starting with (1, 1) of source 0"
	assert_logs(expected, func(): TilewrightTileset.from_tile_set(tile_set))
	for index in source.get_tiles_count():
		source.get_tile_data(source.get_tile_id(index), 0).terrain = -1
	assert_logs("Ignored 46", func(): TilewrightTileset.from_tile_set(tile_set, 0, [0]))


func test_repaint_restores_cells_that_a_script_erased():
	var map = build_map("cave", {width = 30, height = 20})
	var layer = create_layer(create_complete_tile_set())
	map.paint_walls(layer, 0, 0, Vector2i(-7, 3))
	var expected = read_tiles(layer)
	layer.erase_cell(Vector2i(-7, 3))
	map.repaint(Rect2i(0, 0, 1, 1))
	assert_equal(read_tiles(layer), expected)
	layer.clear()
	layer.set_cell(map.start + Vector2i(-7, 3), 0, Vector2i.ZERO)
	map.repaint()
	assert_equal(read_tiles(layer), expected)


func test_starter_art_follows_the_themes():
	var layers = TilewrightStarterArt.create_surface_layers()
	layers.append(TilewrightStarterArt.create_cave_layer())
	var terrains = layers.map(func(layer): return Array(layer.terrains))
	assert_equal(terrains, [[0, 5, 1, 2, 3, 4], [-1, 0, 0, 1], [0, 1]])
	layers.map(add_child)
	var islands = TilewrightStarterArt.create_theme_tile_set(Tilewright.THEME_ISLANDS)
	assert_equal(
		[islands.get_terrain_name(0, 0), islands.get_terrain_name(0, 1)], ["Water", "Sand"]
	)
	assert_true(Tilewright.get_theme_sheets(Tilewright.THEME_ISLANDS)[0].is_liquid)
	assert_logs("`theme` is 99", func(): TilewrightStarterArt.create_theme_tile_set(99))
	assert_equal(TilewrightTileset.from_order(Tilewright.ORDER_GODOT, 1).get_max_tile(), 46)
