extends Node2D
## The assertions and fixtures of every test script.

const NEIGHBOURS = TilewrightStarterArt.NEIGHBOURS
const SCHEME_BITS = [255, 170, 85]

var error_log


class ErrorLog:
	extends Logger
	var messages = []

	func _log_error(_function, file, line, code, rationale, _notify, _type, _backtraces):
		messages.append("%s %s (%s:%d)" % [code, rationale, file, line])

	func take_messages():
		var taken = messages
		messages = []
		return taken


func assert_true(condition, description = ""):
	if not condition:
		error_log.messages.append("line %d: %s" % [get_stack()[1].line, description])


func assert_equal(actual, expected):
	if not ((expected == null or typeof(actual) == typeof(expected)) and actual == expected):
		var arguments = [get_stack()[1].line, str(actual).left(200), str(expected).left(200)]
		error_log.messages.append("line %d: %s is not %s" % arguments)


## Expects exactly one error or warning, that contains `expected_text`.
func assert_logs(expected_text, action):
	var previous_messages = error_log.take_messages()
	var result = action.call()
	var messages = error_log.take_messages()
	error_log.messages = previous_messages
	if messages.size() != 1 or expected_text not in messages[0]:
		error_log.messages.append(
			"expected one message with %s, not %s" % [expected_text, messages]
		)
	return result


func build_map(preset, settings = {}):
	settings.merge({"preset": preset, "seed": 7})
	return TilewrightGenerator.from_json(JSON.stringify(settings)).build_dungeon()


func create_view(preset, layers, target_count = 1):
	var view = TilewrightWorldView.new()
	view.generator = TilewrightGenerator.from_preset(preset, 7)
	view.radius = Vector2i(10, 10)
	for layer in layers:
		view.add_child(layer)
	for index in target_count:
		view.targets.append(Node2D.new())
		view.add_child(view.targets[-1])
	add_child(view)
	view.flush()
	return view


func wait_frames(frame_count = 2):
	for frame in frame_count:
		await get_tree().process_frame


## An array that receives the argument of each emission of a one-argument signal.
static func record_emissions(source):
	var emissions = []
	source.connect(func(argument = null): emissions.append(argument))
	return emissions


func create_layer(tile_set):
	var layer = TileMapLayer.new()
	layer.tile_set = tile_set
	add_child(layer)
	return layer


## One terrain with exactly one tile for each mask, at (mask % 16, mask / 16).
## `neighbour_rotation` selects the peering bits of isometric tiles.
static func create_complete_tile_set(
	mode = TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES, neighbour_rotation = 0
):
	var tile_set = TileSet.new()
	if neighbour_rotation:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		var down = neighbour_rotation == 2
		tile_set.tile_layout = (
			TileSet.TILE_LAYOUT_DIAMOND_DOWN if down else TileSet.TILE_LAYOUT_DIAMOND_RIGHT
		)
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, mode)
	tile_set.add_terrain(0)
	var source = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create(256, 256, false, Image.FORMAT_RGB8)
	)
	tile_set.add_source(source)
	var blobs = Tilewright.get_order_masks(Tilewright.ORDER_GODOT)
	for mask in 256:
		if mask in blobs if mode == 0 else mask & SCHEME_BITS[mode] == mask:
			source.create_tile(get_atlas_coords(mask))
			var data = source.get_tile_data(get_atlas_coords(mask), 0)
			data.terrain_set = 0
			data.terrain = 0
			for bit in 8:
				if mask & 1 << bit:
					data.set_terrain_peering_bit((NEIGHBOURS[bit] + neighbour_rotation) % 16, 0)
	return tile_set


static func get_atlas_coords(mask):
	return Vector2i(mask & 15, mask >> 4)


static func get_wall_cells(map) -> Array[Vector2i]:
	var walls: Array[Vector2i] = []
	for y in map.height:
		for x in map.width:
			if map.is_wall(Vector2i(x, y)):
				walls.append(Vector2i(x, y))
	return walls


static func read_tiles(layer):
	var tiles = {}
	for cell in layer.get_used_cells():
		tiles[cell] = [
			layer.get_cell_source_id(cell),
			layer.get_cell_atlas_coords(cell),
			layer.get_cell_alternative_tile(cell)
		]
	return tiles
