@tool
@icon("icons/world_layer.svg")
class_name TilewrightWorldLayer
extends TileMapLayer
## One layer of a [TilewrightWorldView], such as its ground, its water or its caves.
##
## Set it up like any [TileMapLayer]. It holds no cells itself: each chunk is an internal copy of
## it. A layer that is not [member TileMapLayer.enabled] costs nothing.

const LayerTools := preload("layer_tools.gd")

## Which value of the world's tiles it draws: a [code]LAYER_[/code] constant of [Tilewright].
@export_enum(
	"Terrain",
	"Surface",
	"Biome",
	"Level",
	"Cave",
	"Cave Depth",
	"Height",
	"Temperature",
	"Moisture"
)
var world_layer: int = Tilewright.LAYER_TERRAIN:
	set(value):
		world_layer = value
		_queue_refresh()
## The terrain set that holds the [member terrains].
@export_range(0, 16, 1, "or_greater") var terrain_set: int = 0:
	set(value):
		terrain_set = value
		_queue_refresh()
## The terrain for each value of the [member world_layer], or -1 to draw nothing. If it is empty,
## each value is drawn with the terrain of the same number.
@export var terrains: PackedInt32Array = []:
	set(value):
		terrains = value
		_queue_refresh()

## If set, this chooses the tiles instead of the terrains.
var tileset: TilewrightTileset:
	set(value):
		tileset = value
		_queue_refresh()

var _world: TilewrightWorld
## The view's loaded chunks by index. The view owns this dictionary.
var _chunks: Dictionary = {}
## The copy of this layer that draws each chunk, by index.
var _copies: Dictionary = {}
## The node that draws the scene tiles of each copy that has any, by chunk index.
var _scene_overlays: Dictionary = {}
## The sort key of each copy, in the order of the child nodes.
var _draw_order: Array[Vector4] = []
var _copy_properties: Dictionary = {}
var _active_tileset: TilewrightTileset
var _active_terrains: PackedInt32Array
var _needs_refresh: bool = false
var _error: String


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not TilewrightWorldView:
		return ["This draws only as a child of a TilewrightWorldView."]
	if tile_set == null:
		return ["Give this layer a TileSet."]
	return [_error] if _error else []


## The [TileData] that is drawn at a global position, or [code]null[/code].
func get_tile_data_at(global_point: Vector2) -> TileData:
	for copy: TileMapLayer in _copies.values():
		var data := copy.get_cell_tile_data(copy.local_to_map(copy.to_local(global_point)))
		if data:
			return data
	return null


## Draws [param chunks] of [param world], or nothing if [param world] is [code]null[/code].
func _attach(world: TilewrightWorld, chunks: Dictionary) -> void:
	if not changed.is_connected(_forward_properties):
		changed.connect(_forward_properties)
	if world != _world or not is_same(chunks, _chunks):
		_unload_all()
		_world = world
		_chunks = chunks
		_forward_properties()
		_queue_refresh()


func _forward_properties() -> void:
	var previous := _copy_properties
	_copy_properties = LayerTools.get_copy_properties(self)
	for property: StringName in _copy_properties:
		if _copy_properties[property] == previous.get(property):
			continue
		for copy: TileMapLayer in _copies.values():
			copy.set(property, _copy_properties[property])
		match property:
			&"y_sort_enabled", &"x_draw_order_reversed", &"rendering_quadrant_size":
				_arrange_copies()
			&"enabled", &"tile_set":
				_queue_refresh()
	if tile_set and not tile_set.changed.is_connected(_queue_refresh):
		tile_set.changed.connect(_queue_refresh)
	for copy: TileMapLayer in _copies.values():
		copy.set_navigation_map(get_navigation_map())


func _queue_refresh() -> void:
	if not _needs_refresh:
		_needs_refresh = true
		_refresh.call_deferred()


## Reads the tileset again and repaints the loaded chunks, if anything that selects tiles changed.
func _refresh() -> void:
	if not _needs_refresh and terrains == _active_terrains:
		return
	_needs_refresh = false
	_active_terrains = terrains.duplicate()
	_active_tileset = null
	if _world and enabled and tile_set:
		_error = LayerTools.call_without_editor_log(_read_tileset)
		update_configuration_warnings()
	if _active_tileset == null:
		_unload_all()
	_arrange_copies()
	for chunk: TilewrightChunk in _chunks.values():
		if chunk.index in _copies:
			_paint(chunk)
		else:
			_load(chunk)


## Returns the error or warning, if there is one.
func _read_tileset() -> String:
	_active_tileset = (
		tileset if tileset else TilewrightTileset.from_tile_set(tile_set, terrain_set, terrains)
	)
	return _active_tileset.warning if _active_tileset else Tilewright.get_last_error()


## A copy's cell (0, 0) is its chunk's corner, so no coordinate exceeds a layer's range.
func _load(chunk: TilewrightChunk) -> void:
	if _active_tileset == null or tile_set == null:
		return
	var copy := LayerTools.create_copy(_copy_properties)
	copy.set_navigation_map(get_navigation_map())
	copy.child_entered_tree.connect(_raise_scene_tile.bind(chunk.index))
	_copies[chunk.index] = copy
	_paint(chunk)
	copy.position = _get_chunk_position(chunk)
	add_child(copy, false, INTERNAL_MODE_FRONT)
	_insert_in_draw_order(chunk)
	# Godot would do this at the end of the frame, outside the view's budget.
	copy.update_internals()


## One layer draws its scene tiles above all its other tiles, so later chunks must not cover them.
func _raise_scene_tile(node: Node, index: int) -> void:
	var item := node as CanvasItem
	if item == null or item.top_level:
		return
	if index not in _scene_overlays:
		var new_overlay := Node2D.new()
		new_overlay.position = _copies[index].position
		new_overlay.y_sort_enabled = true
		new_overlay.use_parent_material = true
		new_overlay.visibility_layer = _copy_properties.visibility_layer
		_scene_overlays[index] = new_overlay
		add_child(new_overlay, false, INTERNAL_MODE_BACK)
	var overlay: Node2D = _scene_overlays[index]
	RenderingServer.canvas_item_set_parent(item.get_canvas_item(), overlay.get_canvas_item())


## Paints a whole chunk, or a part of one.
func _paint(part: TilewrightChunk) -> void:
	var copy: TileMapLayer = _copies.get(part.index)
	if copy and tile_set:
		var chunk: TilewrightChunk = _chunks[part.index]
		var corner := part.rect.position - chunk.rect.position
		_world.paint(copy, _active_tileset, world_layer, part.rect, corner)


func _unload(index: int) -> void:
	var copy: TileMapLayer = _copies.get(index)
	if copy:
		_copies.erase(index)
		_draw_order.remove_at(copy.get_index(true))
		copy.free()
	var overlay: Node2D = _scene_overlays.get(index)
	if overlay:
		_scene_overlays.erase(index)
		overlay.free()


func _unload_all() -> void:
	for index: int in _copies.keys():
		_unload(index)


## Sets every copy's position and draw order.
func _arrange_copies() -> void:
	if tile_set == null:
		return
	_draw_order.clear()
	for index: int in _copies:
		var copy: TileMapLayer = _copies[index]
		var chunk: TilewrightChunk = _chunks[index]
		copy.position = _get_chunk_position(chunk)
		if index in _scene_overlays:
			_scene_overlays[index].position = copy.position
		_insert_in_draw_order(chunk)
	reset_physics_interpolation()


func _get_chunk_position(chunk: TilewrightChunk) -> Vector2:
	return map_to_local(chunk.position) - map_to_local(Vector2i.ZERO)


## Follows one layer's order. Y-sorting breaks ties by x. Without it, quadrants are drawn from top
## to bottom and right to left, and the cells of a quadrant column by column.
func _insert_in_draw_order(chunk: TilewrightChunk) -> void:
	var copy: TileMapLayer = _copies[chunk.index]
	var quadrant := map_to_local((Vector2(chunk.position) / rendering_quadrant_size).floor())
	var key := Vector4(quadrant.y, -quadrant.x, chunk.position.x, chunk.position.y)
	if y_sort_enabled:
		key = Vector4(copy.position.x * (-1 if x_draw_order_reversed else 1), copy.position.y, 0, 0)
	var child_index := _draw_order.bsearch(key)
	_draw_order.insert(child_index, key)
	move_child(copy, child_index)
