extends "base_test.gd"
## Opens files that release 0.1.0 saved in Godot. The expected hashes are that release's too.


func hash_bytes(bytes):
	return bytes.hex_encode().md5_text()


func test_a_saved_recipe_gives_the_same_dungeon():
	var generator = load("res://release_0_1_0/dungeon.tres")
	assert_equal(
		hash_bytes(generator.build_dungeon().get_cells()), "9f0713c309cd63d0659d5be59db78543"
	)
	assert_equal(
		generator.get_digest(),
		"cells:eb34e967 ends:bc427a4a rooms:885ecfac points:79105021 masks:f0787359 tiles:5ed789bf"
	)


func test_a_saved_scene_gives_the_same_level_and_world():
	var scene = load("res://release_0_1_0/scene.tscn").instantiate()
	add_child(scene)
	var level = scene.get_node("Level")
	var view = scene.get_node("View")
	assert_equal(hash_bytes(level.map.get_cells()), "9fa571e37db838cfcfcb83fa97296353")
	var terrains = view.world.read_layer(Rect2i(1140, 512, 256, 256), Tilewright.LAYER_TERRAIN)
	assert_equal(hash_bytes(terrains), "02adae056865735bd64d9fa27aad1fba")
	assert_equal([level.solid_outside, view.targets], [false, [view.get_node("Player")]])
	assert_equal([view.reach, view.radius, view.budget_ms], [8, Vector2i(12, 10), 2.0])
	assert_equal([view.chunk_size, view.shift_distance, view.origin], [8, 512, Vector2i(1140, 512)])
