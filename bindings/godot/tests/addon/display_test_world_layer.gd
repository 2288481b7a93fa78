extends "base_test.gd"
## A world layer draws the same pixels as one TileMapLayer, whatever its properties are.

## These have no effect on a layer's cells, or are covered by other tests.
const UNTESTED_PROPERTIES = [
	"unique_name_in_owner",
	"process_priority",
	"process_physics_priority",
	"process_thread_group",
	"auto_translate_mode",
	"editor_description",
	"tile_map_data",
	"script",
]

var view
var plain_layer
var viewports = []


## The tile overhangs its cell on every side, in another colour on each.
static func create_overhanging_tile_set(centre_color = Color.GREEN):
	var image = Image.create_empty(24, 32, false, Image.FORMAT_RGBA8)
	image.fill(centre_color)
	image.fill_rect(Rect2i(0, 0, 24, 8), Color.RED)
	image.fill_rect(Rect2i(0, 8, 4, 24), Color.BLUE)
	image.fill_rect(Rect2i(20, 8, 4, 24), Color.WHITE)
	var source = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	source.texture_region_size = image.get_size()
	source.create_tile(Vector2i.ZERO)
	var tile_set = TileSet.new()
	tile_set.add_terrain_set()
	tile_set.add_terrain(0)
	tile_set.add_source(source, 0)
	source.get_tile_data(Vector2i.ZERO, 0).terrain_set = 0
	source.get_tile_data(Vector2i.ZERO, 0).terrain = 0
	return tile_set


## Draws a streamed layer and a plain one, each with a light and a sibling to sort against.
func create_scenes(tile_set):
	var layer = TilewrightWorldLayer.new()
	layer.world_layer = Tilewright.LAYER_SURFACE
	layer.terrains = [0, 0, 0, 0]
	view = TilewrightWorldView.new()
	view.generator = TilewrightGenerator.from_preset("world_small")
	view.origin = Vector2i.ZERO
	view.radius = Vector2i(15, 15)
	plain_layer = TileMapLayer.new()
	for index in 32 * 32:
		plain_layer.set_cell(Vector2i(index % 32 - 16, index / 32 - 16), 0, Vector2i.ZERO)
	for pair in [[view, layer], [Node2D.new(), plain_layer]]:
		var sibling = Polygon2D.new()
		sibling.polygon = [Vector2(-30, -40), Vector2(30, -40), Vector2.ZERO]
		sibling.position = Vector2(3, 20)
		var light = PointLight2D.new()
		light.texture = GradientTexture2D.new()
		pair[1].tile_set = tile_set
		pair[0].y_sort_enabled = true
		for child in [pair[1], sibling, light]:
			pair[0].add_child(child)
		var viewport = SubViewport.new()
		viewport.size = Vector2i(128, 128)
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		viewport.canvas_cull_mask = 1
		viewport.add_child(pair[0])
		add_child(viewport)
		viewport.canvas_transform = Transform2D(0.0, Vector2(64.25, 64.25))
		viewports.append(viewport)
	view.flush()


func assert_same_pixels(description):
	await wait_frames()
	await RenderingServer.frame_post_draw
	var images = viewports.map(func(viewport): return viewport.get_texture().get_image())
	# Under a rotation, bilinear filtering rounds differently with each canvas item's origin.
	var max_difference = images[0].compute_image_metrics(images[1], false).max
	assert_true(max_difference <= 2, "%s: %s" % [description, max_difference])


func set_on_both_layers(property, value):
	view.get_child(0).set(property, value)
	plain_layer.set(property, value)


func test_every_property_acts_as_on_one_layer():
	create_scenes(create_overhanging_tile_set())
	var material = CanvasItemMaterial.new()
	material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	var values = {
		modulate = Color.ORANGE,
		self_modulate = Color(0.5, 1, 1, 0.5),
		material = material,
		position = Vector2(-5, -3),
		rotation = 0.25,
		scale = Vector2(2, 2),
		skew = 0.25,
		tile_set = create_overhanging_tile_set(Color.YELLOW),
		rendering_quadrant_size = 4,
		y_sort_origin = 20,
	}
	view.radius = Vector2i(20, 20)
	view.flush()
	var unloaded = record_emissions(view.chunk_unloaded)
	for is_y_sorted in [false, true]:
		set_on_both_layers("y_sort_enabled", is_y_sorted)
		await assert_same_pixels("y_sort_enabled is %s" % is_y_sorted)
		for property in plain_layer.get_property_list():
			if property.name in UNTESTED_PROPERTIES or not property.usage & PROPERTY_USAGE_STORAGE:
				continue
			var original = plain_layer.get(property.name)
			var value = values.get(property.name)
			if value == null:
				value = not original if original is bool else original + 1
			set_on_both_layers(property.name, value)
			await assert_same_pixels("%s, y-sorted: %s" % [property.name, is_y_sorted])
			if property.name.match("*_mode") or property.name.match("*_enabled"):
				var copy = view.get_child(0).get_child(0, true)
				var is_inherited = property.name in ["process_mode", "physics_interpolation_mode"]
				assert_true(is_inherited or copy.get(property.name) == value, property.name)
			set_on_both_layers(property.name, original)
	assert_equal(unloaded, [])


func test_isometric_chunks_draw_in_order():
	for layout in [TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT]:
		var tile_set = create_overhanging_tile_set()
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = layout
		viewports.clear()
		create_scenes(tile_set)
		for property in ["enabled", "y_sort_enabled", "x_draw_order_reversed"]:
			set_on_both_layers(property, true)
			await assert_same_pixels("%s in layout %d" % [property, layout])


func test_the_order_survives_a_shift_and_a_visibility_layer():
	create_scenes(create_overhanging_tile_set())
	var target = Node2D.new()
	view.add_child(target)
	view.targets.append(target)
	view.shift_distance = 8
	for step in [Vector2(16, 0), Vector2(0, -16), Vector2(-16, 16)]:
		target.position += step * 16
		view.flush()
	await assert_same_pixels("after shifts")
	for viewport in viewports:
		viewport.canvas_cull_mask = 2
		viewport.get_child(0).visibility_layer = 2
	set_on_both_layers("visibility_layer", 2)
	await assert_same_pixels("visibility_layer")


func test_scene_tiles_draw_above_the_tiles_of_other_chunks():
	var tile_set = create_overhanging_tile_set()
	var prototype = Polygon2D.new()
	prototype.polygon = [Vector2(-30, -30), Vector2(30, -30), Vector2(0, 30)]
	var scene = PackedScene.new()
	scene.pack(prototype)
	prototype.free()
	tile_set.add_source(TileSetScenesCollectionSource.new(), 1)
	var scene_id = tile_set.get_source(1).create_scene_tile(scene)
	create_scenes(tile_set)
	var tileset = TilewrightTileset.create(Tilewright.SCHEME_BLOB)
	tileset.add_plain(0, tileset.index_tile(0, Vector2i.ZERO))
	tileset.add_plain(1, tileset.index_tile(1, Vector2i.ZERO, scene_id))
	view.get_child(0).tileset = tileset
	view.get_child(0).world_layer = Tilewright.LAYER_CAVE
	view.world.set_cave_depth(Vector2i(0, -1), 1)
	plain_layer.set_cell(Vector2i(0, -1), 1, Vector2i.ZERO, scene_id)
	for is_y_sorted in [false, true]:
		set_on_both_layers("y_sort_enabled", is_y_sorted)
		await assert_same_pixels("y_sort_enabled is %s" % is_y_sorted)
	view.origin = Vector2i(1000, 0)
	view.flush()
	assert_equal(view.get_child(0).get_child_count(true), view.get_child(0)._copies.size())
