extends "base_test.gd"
## Recipes and edits survive everything that an editor or a game does to them.

const INVALID_RECIPES = [
	'{"format": 99, "preset": "bsp", "rooms": 9}',
	'{"preset": "isaac", "future_key": "épée"}',
	'{"preset": "world", "sea_fraction": 7}',
	'{"preset": "cave",\n<<<<<<< HEAD',
]


class SaveLoader:
	extends Node2D
	var save
	var flushes_first = false
	var opened_count = 0

	func _ready():
		if flushes_first:
			get_child(0).flush()
		get_child(0).opened.connect(load_save)

	func load_save():
		opened_count += 1
		if get_child(0).generator.is_same_world(TilewrightGenerator.from_save(save)):
			get_child(0).world.load_edits(save)


func load_uncached(path):
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func load_invalid_generator(text):
	var file = FileAccess.open("user://invalid.tres", FileAccess.WRITE)
	file.store_string('[gd_resource type="TilewrightGenerator" format=3]\n\n[resource]\n')
	file.store_string("recipe = %s\n" % var_to_str(text))
	file.close()
	return assert_logs("is invalid", load_uncached.bind("user://invalid.tres"))


## A view whose parent loads a save with one edit. A second edit is then made and not saved.
func create_edited_view(flushes_first = false):
	var view = TilewrightWorldView.new()
	view.generator = TilewrightGenerator.from_preset("world_small", 7)
	view.radius = Vector2i(4, 4)
	view.add_child(TilewrightStarterArt.create_cave_layer())
	var saved_world = view.generator.open_world()
	saved_world.set_cave_depth(Vector2i.ZERO, 9)
	var parent = SaveLoader.new()
	parent.save = saved_world.save_edits()
	parent.flushes_first = flushes_first
	parent.add_child(view)
	add_child(parent)
	view.world.set_cave_depth(Vector2i.ONE, 8)
	return view


func test_an_invalid_recipe_fails_every_use_and_change():
	for text in INVALID_RECIPES:
		var generator = load_invalid_generator(text)
		var actions = [
			generator.build_dungeon,
			generator.start_build,
			generator.open_world,
			generator.get_digest,
			generator.get_setting.bind("width"),
			generator.set_setting.bind("width", 30),
			generator.set.bind("seed", 3),
			generator.set.bind("preset", "bsp"),
			generator.set.bind("passes_count", 2),
			generator.pin.bind(build_map("cave")),
		]
		for action in actions:
			assert_logs("is invalid", action)
		assert_equal(generator.to_json(), text)
		assert_true("is invalid" in generator.get_error())
		assert_equal(generator.load_json('{"preset": "mines"}'), OK)
		assert_equal([generator.get_error(), generator.build_dungeon().width], ["", 80])


func test_an_invalid_recipe_survives_every_way_of_storing_it():
	for text in INVALID_RECIPES:
		var generator = load_invalid_generator(text)
		for is_deep in [false, true]:
			assert_equal(
				assert_logs("is invalid", generator.duplicate.bind(is_deep)).to_json(), text
			)
		for path in ["user://copy.tres", "user://copy.res"]:
			ResourceSaver.save(generator, path)
			assert_equal(assert_logs("is invalid", load_uncached.bind(path)).to_json(), text)
		var level = TilewrightLevel.new()
		var errors = record_emissions(level.failed)
		generator.resource_path = ""
		level.generator = generator
		level.build_in_background = text == INVALID_RECIPES[0]
		assert_logs("is invalid", add_child.bind(level))
		assert_equal([errors.size(), level.map], [1, null])
		var scene = PackedScene.new()
		scene.pack(level)
		ResourceSaver.save(scene, "user://level.tscn")
		var copy = assert_logs("is invalid", load_uncached.bind("user://level.tscn")).instantiate()
		assert_equal(copy.generator.to_json(), text)
		copy.free()


func test_in_place_changes_to_lists_apply():
	var generator := TilewrightGenerator.from_preset("cave")
	generator.points.append({tag = "chest", count = 2})
	generator.points.push_front({tag = "gem"})
	generator.points[1].count = 3
	generator.passes[0].steps = 9
	generator.passes[0]["edge"] = "floor"
	generator.pins.append("##")
	assert_equal(generator.build_dungeon().get_points("chest").size(), 3)
	var stored = TilewrightGenerator.from_json(generator.duplicate().to_json())
	assert_equal([stored.passes[0].steps, stored.passes[0].edge], [9, "floor"])
	assert_equal([stored.points.size(), stored.pins], [2, PackedStringArray(["##"])])

	var points = generator.points
	await wait_frames()
	generator.width = 50
	points.pop_back()
	generator.pins[0] = "#"
	assert_equal(generator.build_dungeon().get_tags(), PackedStringArray(["gem"]))
	assert_equal(generator.get_setting("pins"), ["#"])

	var dungeon = TilewrightGenerator.from_json('{"preset": "bsp", "points": [{"roles": []}]}')
	dungeon.points[0].roles.append("boss")
	assert_equal(dungeon.get_setting("points.0.roles"), ["boss"])
	var unused = TilewrightGenerator.new()
	unused.passes.clear()
	assert_equal(unused.duplicate().passes, [])


func test_an_in_place_change_rebuilds_a_level():
	var level = TilewrightLevel.new()
	level.generator = TilewrightGenerator.from_preset("cave")
	add_child(level)
	var builds = record_emissions(level.built)
	assert_equal(level.generator.points, [])
	await wait_frames()
	level.generator.points.append({count = 4})
	await wait_frames()
	assert_equal([builds.size(), level.map.get_points().size()], [1, 4])
	level.generator.points[0].count = 5
	level.build()
	await wait_frames()
	assert_equal([builds.size(), level.map.get_points().size()], [2, 5])


func test_a_list_can_be_read_changed_and_assigned():
	var generator = TilewrightGenerator.from_preset("cave")
	var points = generator.points
	for count in [1, 2]:
		points.append({count = 1})
		generator.points = points
		assert_equal(generator.build_dungeon().get_points().size(), count)


func test_an_invalid_or_outdated_in_place_change_is_an_error():
	var generator = TilewrightGenerator.from_preset("cave")
	var before = generator.to_json()
	generator.passes[0].steps = -1
	assert_equal(assert_logs("steps", generator.build_dungeon), null)
	assert_logs("steps", func(): generator.seed = 0)
	assert_equal(generator.to_json(), before)
	var passes = generator.passes
	generator.set_setting("passes.0.steps", 2)
	assert_true(passes.is_read_only() and passes[0].is_read_only())
	assert_equal(generator.passes[0].steps, 2)


func test_a_parent_that_connects_in_ready_gets_one_opened_signal():
	for flushes_first in [false, true]:
		var view = create_edited_view(flushes_first)
		await wait_frames()
		assert_equal([view.get_parent().opened_count, view.world.get_edit_count()], [1, 2])


func test_opened_precedes_the_first_chunk_and_needs_no_processing():
	for is_processing in [true, false]:
		var view = TilewrightWorldView.new()
		view.generator = TilewrightGenerator.from_preset("world_small")
		add_child(view)
		view.set_process(is_processing)
		var chunks = record_emissions(view.chunk_loaded)
		var chunk_counts = []
		view.opened.connect(func(): chunk_counts.append(chunks.size()))
		await wait_frames()
		assert_equal(chunk_counts, [0])


func test_changes_that_keep_the_tiles_change_nothing():
	var view = create_edited_view()
	var parent = view.get_parent()
	var world = view.world
	view.origin += Vector2i(700, 30)
	view.flush()
	var origin = view.origin
	var unloaded = record_emissions(view.chunk_unloaded)
	var changes = [
		func(): view.generator.cache_megabytes = 32,
		func(): view.generator.seed = 7,
		func(): view.generator = view.generator.duplicate(),
		func(): view.generator.load_json(view.generator.to_json()),
		func(): view.world = world,
		func(): view.reparent(self),
		func(): view.reparent(parent),
		func(): view.shift_distance = 900,
	]
	for change in changes:
		change.call()
		await wait_frames()
		assert_equal([view.world, world.get_edit_count(), parent.opened_count], [world, 2, 1])
		assert_equal([view.origin, unloaded], [origin, []])
	assert_equal(world.get_generator().cache_megabytes, 32)


func test_a_rejected_change_keeps_the_world():
	var view = create_edited_view()
	var world = view.world
	var generator = view.generator
	view.flush()
	var unloaded = record_emissions(view.chunk_unloaded)
	var sea_fraction = generator.sea_fraction
	generator.sea_fraction = 0.1
	assert_logs("sea_fraction", view.flush)
	assert_equal(view.world, world)
	generator.sea_fraction = sea_fraction
	view.generator = TilewrightGenerator.from_preset("cave")
	assert_logs("level", view.flush)
	view.generator = load_invalid_generator(INVALID_RECIPES[0])
	assert_logs("is invalid", view.flush)
	view.generator = generator
	await wait_frames()
	assert_equal([view.world, world.get_edit_count(), unloaded], [world, 2, []])
	assert_equal(view.get_parent().opened_count, 1)


func test_an_edited_world_returns_with_its_recipe():
	var view = create_edited_view()
	var world = view.world
	var json = view.generator.to_json()
	var changes = [
		func(): view.generator.seed = 8,
		func(): view.generator.swamp_from = 0.71,
		func(): view.generator.width = 3000,
		func(): view.generator = null,
		func(): view.world = null,
	]
	view.origin = Vector2i.ZERO
	for change in changes:
		change.call()
		view.flush()
		assert_true(view.world == null or view.world.get_edit_count() == 0)
		view.generator = TilewrightGenerator.from_json(json)
		view.flush()
		assert_equal([view.world, world.get_edit_count(), view.origin], [world, 2, Vector2i.ZERO])
		assert_equal(view.get_child(0).get_tile_data_at(Vector2(24, 24)).terrain, 1)
	view.world = view.generator.open_world()
	assert_equal(view.world.get_edit_count(), 1)


func test_a_save_opens_by_itself_and_migrates():
	var generator = TilewrightGenerator.from_preset("world_small", 7)
	var world = generator.open_world()
	var cave_id = world.get_caves(world.bounds)[0].id
	var dungeon = world.build_dungeon(cave_id, TilewrightGenerator.from_preset("bsp"))
	var dug = get_wall_cells(dungeon).filter(dungeon.dig)
	world.set_cave_depth(Vector2i.ZERO, 9)
	var save = world.save_edits()
	var opened = TilewrightWorld.open_save(save)
	assert_equal(opened.get_edit_count(), dug.size() + 1)
	var rebuilt = opened.build_dungeon(cave_id, opened.get_dungeon_generator(cave_id))
	assert_equal(rebuilt.get_cells(), dungeon.get_cells())
	assert_equal(opened.clear_dungeon_edits(cave_id), OK)
	assert_equal([opened.get_edit_count(), opened.get_dungeon_generator(cave_id)], [1, null])

	generator.swamp_from = 0.71
	assert_true(not generator.is_same_world(TilewrightGenerator.from_save(save)))
	var retuned = generator.open_world()
	assert_equal(assert_logs("Tilewright", retuned.load_edits.bind(save)), ERR_FILE_CORRUPT)
	assert_equal(retuned.migrate_edits(save), 0)
	assert_equal(retuned.save_edits(), generator.reopen_world(world).save_edits())
	assert_equal(assert_logs("Tilewright", retuned.migrate_edits.bind(save.slice(1))), -1)
