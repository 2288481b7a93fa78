@tool
@icon("icons/level.svg")
class_name TilewrightLevel
extends TileMapLayer
## A layer that paints itself with a generated cave or dungeon.
##
## Give it a [member generator]. It previews the level in the editor, and saves none of its cells in
## the scene. Until it has a [member TileMapLayer.tile_set], it uses the starter art. Each build
## replaces all its cells, so paint by hand on another layer.

## Emitted when a new map has been painted. The first is built before the parent's
## [method Node._ready], which finds it in [member map].
signal built(map: TilewrightMap)
## Emitted instead when a build fails. The last level stays.
signal failed(error: String)

const LayerTools := preload("layer_tools.gd")
## The editor shows no more of a level than this, so that dragging a slider stays smooth.
const _PREVIEW_RECT := Rect2i(0, 0, 512, 512)

## The level's recipe. The level is built again whenever it changes.
@export var generator: TilewrightGenerator:
	set(value):
		if value == generator:
			return
		if generator:
			generator.changed.disconnect(_queue_build)
		generator = value
		if generator:
			generator.changed.connect(_queue_build)
		_queue_build()
## The terrain set that holds [member wall_terrain] and [member floor_terrain].
@export_range(0, 16, 1, "or_greater") var terrain_set: int = 0:
	set(value):
		terrain_set = value
		_queue_paint()
## The terrain of the walls, or -1 to leave them empty.
@export_range(-1, 16, 1, "or_greater") var wall_terrain: int = 0:
	set(value):
		wall_terrain = value
		_queue_paint()
## The terrain of the floor, or -1 to leave it empty.
@export_range(-1, 16, 1, "or_greater") var floor_terrain: int = -1:
	set(value):
		floor_terrain = value
		_queue_paint()
## Treats the cells outside the level as wall, so that its border has no transition tiles.
@export var solid_outside: bool = true:
	set(value):
		solid_outside = value
		_queue_paint()
## Generates on another thread. [member map] is then not ready until [signal built].
@export var build_in_background: bool = false

## The level that it shows. Change it with [method TilewrightMap.dig]. Set this instead of
## [member generator] to show a map from elsewhere, such as a cave's dungeon.
var map: TilewrightMap:
	set = _set_map
## If set, this chooses the tiles instead of the terrains.
var tileset: TilewrightTileset:
	set(value):
		tileset = value
		_queue_paint()

var _job: TilewrightJob
var _starter_tile_set: TileSet
var _starter_has_rooms: bool
## The map, tileset and TileSet of the last painting.
var _painted_contents: Array[Object] = [null, null, null]
var _preview: TileMapLayer
var _error: String
var _needs_build: bool = false
var _needs_paint: bool = false


func _ready() -> void:
	changed.connect(_on_changed)
	if map:
		_set_map(map)
	else:
		build()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _job:
		_job.cancel()


func _get_configuration_warnings() -> PackedStringArray:
	if generator == null:
		return ["Give this level a TilewrightGenerator."]
	if generator.get_error():
		return [generator.get_error()]
	if generator.is_world():
		return ["Choose a cave or dungeon preset, or show this world with a TilewrightWorldView."]
	return [_error] if _error else []


## Builds and paints the level now, instead of at the end of the frame.
func build() -> void:
	if generator:
		# Otherwise a list that was changed in place would cause a second build.
		generator._commit_shared_values()
	_cancel_build()
	if generator == null:
		_finish_build(null, "")
	elif build_in_background or Engine.is_editor_hint():
		_job = generator.start_build()
		if _job:
			_job.completed.connect(_on_job_completed.bind(_job.get_instance_id()))
		else:
			_finish_build(null, Tilewright.get_last_error())
	else:
		_finish_build(generator.build_dungeon(), Tilewright.get_last_error())


func _on_job_completed(result: TilewrightMap, job_id: int) -> void:
	if _job and _job.get_instance_id() == job_id:
		var error := _job.get_error()
		_job = null
		_finish_build(result, error)


func _finish_build(result: TilewrightMap, error: String) -> void:
	if result or generator == null:
		map = result
	else:
		_set_error(error)
		failed.emit(error)


func _set_map(value: TilewrightMap) -> void:
	map = value
	if is_node_ready():
		_cancel_build()
		_paint_map()
		if map:
			built.emit(map)


func _cancel_build() -> void:
	_needs_build = false
	if _job:
		_job.cancel()
		_job = null


func _on_changed() -> void:
	if Engine.is_editor_hint() or tile_set != _painted_contents[2]:
		_queue_paint()


func _queue_build() -> void:
	_needs_build = true
	_queue_paint()


func _queue_paint() -> void:
	if is_node_ready():
		_needs_paint = true
		_apply_pending_changes.call_deferred()


func _apply_pending_changes() -> void:
	if _needs_build:
		build()
	elif _needs_paint:
		_paint_map()


func _paint_map() -> void:
	var layer := _create_preview() if Engine.is_editor_hint() else self
	# Painting the same map again sets only the cells that differ, so scene tiles keep their state.
	var contents: Array[Object] = [map, tileset, tile_set]
	if contents != _painted_contents:
		Tilewright.clear_layer(layer)
	if map and (layer.tile_set == null or layer.tile_set == _starter_tile_set):
		_use_starter_art(layer)
	_painted_contents = [map, tileset, tile_set]
	_needs_paint = false
	_set_error(LayerTools.call_without_editor_log(_paint_layer.bind(layer)) if map else "")


func _use_starter_art(layer: TileMapLayer) -> void:
	var has_rooms := not map.get_rooms().is_empty()
	if _starter_tile_set == null or has_rooms != _starter_has_rooms:
		_starter_has_rooms = has_rooms
		if has_rooms:
			_starter_tile_set = TilewrightStarterArt.create_dungeon_tile_set()
		else:
			_starter_tile_set = TilewrightStarterArt.create_cave_tile_set()
	layer.tile_set = _starter_tile_set
	layer.texture_filter = TEXTURE_FILTER_NEAREST


## Returns the error or warning, if there is one.
func _paint_layer(layer: TileMapLayer) -> String:
	if map.edge != Tilewright.EDGE_WRAP:
		map.edge = Tilewright.EDGE_WALL if solid_outside else Tilewright.EDGE_FLOOR
	var rect := _PREVIEW_RECT.intersection(map.bounds) if layer != self else Rect2i()
	var active_tileset := tileset if tileset else _read_terrains(layer.tile_set)
	if active_tileset == null or map.paint(layer, active_tileset, rect) != OK:
		return Tilewright.get_last_error()
	return active_tileset.warning


func _read_terrains(tiles: TileSet) -> TilewrightTileset:
	if tiles == _starter_tile_set:
		return TilewrightTileset.from_tile_set(tiles, 0, [1, 0])
	return TilewrightTileset.from_tile_set(tiles, terrain_set, [floor_terrain, wall_terrain])


func _create_preview() -> TileMapLayer:
	if _preview:
		_preview.free()
	_preview = LayerTools.create_copy(LayerTools.get_copy_properties(self))
	add_child(_preview, false, INTERNAL_MODE_FRONT)
	return _preview


func _set_error(error: String) -> void:
	_error = error
	update_configuration_warnings()
