@tool
@icon("icons/world_view.svg")
class_name TilewrightWorldView
extends Node2D
## Streams a wrapping world around one or more targets, within a budget for each frame.
##
## Give it a [member generator] with a world preset, and [TilewrightWorldLayer] children. Without
## any, it uses the starter art. The world's start lies at this node's origin.
## [br][br]
## Positions lose precision far from the origin, so the view shifts its descendants and targets
## back towards it. Targets that are far apart each get their own region of the scene. Make the
## objects of the world descendants of this node, or move them in [signal origin_shifted].

## Emitted once for each [member world], before its first chunk: the time to load its saved edits.
## A parent can connect it in [method Node._ready].
signal opened
## Emitted when a chunk has been painted. [param rect] is in cells, and is not wrapped.
signal chunk_loaded(rect: Rect2i)
## Emitted when a chunk has been unloaded, with the same [param rect].
signal chunk_unloaded(rect: Rect2i)
## Emitted after a shift. The first target has moved by the global [param offset], as has every
## other node if there is only one target. See [method get_shift_offset].
signal origin_shifted(offset: Vector2)
## Emitted after [signal origin_shifted], for each target that has moved by a global [param offset].
signal target_shifted(target: Node2D, offset: Vector2)

const OriginShift := preload("origin_shift.gd")
const _EDITOR_RADIUS := Vector2i(64, 40)

## The world's recipe. A change to its tiles opens another world, and an invalid change has no
## effect. A world that has edits is kept, and is shown again when its recipe returns.
@export var generator: TilewrightGenerator:
	set(value):
		if value == generator:
			return
		if generator:
			generator.changed.disconnect(_queue_open)
		generator = value
		if generator:
			generator.changed.connect(_queue_open)
		_queue_open()
## The nodes to stream around. If there are none, it follows the current [Camera2D].
@export var targets: Array[Node2D] = []
## The cells to keep on each side of a target, beyond what its screen shows.
@export_range(0, 256) var reach: int = 16
## Unless it is zero, the cells to keep on each side of a target, whatever its screen shows.
@export var radius: Vector2i = Vector2i.ZERO
## The zoom limit: the maximum number of visible cells to load on each side of its target.
@export_range(16, 2048) var max_radius: int = Tilewright.DEFAULT_MAX_RADIUS
## The time that a frame may spend on chunks. It is exceeded only when a target has no chunk under
## it, as after a teleport.
@export_range(0.1, 16.0, 0.1, "suffix:ms") var budget_ms: float = 1.0
## The cells on one side of a chunk. Smaller chunks keep closer to the budget.
@export_range(4, 128) var chunk_size: int = 16
## How many cells a target may be from the origin before a shift.
@export_range(64, 8192) var shift_distance: int = 2048

## The open world. Its edits show at once. Set this instead of [member generator] to share one.
var world: TilewrightWorld:
	get:
		_prepare()
		return _world
	set(value):
		_set_world(value, value.start if value else Vector2i.ZERO)
		_prepare()
## The cell at this node's origin. It is not wrapped.
var origin: Vector2i:
	get:
		return _chunk_view.get_origin() if world else Vector2i.ZERO
	set(value):
		if world:
			_chunk_view.reset_origin(value)

var _world: TilewrightWorld
var _chunk_view: TilewrightChunkView
## The origin of each edited world that this view showed earlier.
var _retained_origins: Dictionary = {}
## Each loaded [TilewrightChunk], by its index.
var _chunks: Dictionary = {}
var _layers: Array[TilewrightWorldLayer] = []
var _starter_layers: Array[TilewrightWorldLayer] = []
## The layer whose grid converts between positions and cells.
var _grid: TilewrightWorldLayer
var _error: String
var _needs_open: bool = false
var _needs_layers: bool = true
var _is_opened_pending: bool = false
var _is_parent_loading: bool = false


func _init() -> void:
	child_entered_tree.connect(_on_child_moved)
	child_exiting_tree.connect(_on_child_moved)


func _ready() -> void:
	_is_parent_loading = not get_parent().is_node_ready()
	set_deferred(&"_is_parent_loading", false)
	_open_pending_world()
	_prepare.call_deferred()


func _process(_delta: float) -> void:
	update(budget_ms)


func _get_configuration_warnings() -> PackedStringArray:
	if generator == null:
		return ["Give this view a TilewrightGenerator whose preset is world or world_small."]
	return [_error] if _error else []


## Loads all that the targets need now, whatever it costs.
func flush() -> void:
	update(INF)


## Streams for up to some milliseconds. The view calls this itself in each frame.
func update(milliseconds: float) -> void:
	var start_time := Time.get_ticks_usec()
	_prepare()
	if not _is_parent_loading:
		_emit_opened()
	_find_layers()
	for layer in _layers:
		layer._refresh()
	if _world and _grid:
		_update_targets()
	while _chunk_view and _take_step((Time.get_ticks_usec() - start_time) / 1000.0, milliseconds):
		pass


## The wrapped cell at a position in this node's coordinates.
func local_to_map(local_position: Vector2) -> Vector2i:
	if not _can_convert():
		return Vector2i.ZERO
	return _world.wrap_cell(_chunk_view.get_world_cell(_get_scene_cell(local_position)))


## The centre of a cell in this node's coordinates: of its copy that is nearest to a target or, in
## [signal chunk_loaded], of its copy in that chunk.
func map_to_local(cell: Vector2i) -> Vector2:
	if not _can_convert():
		return Vector2.ZERO
	return _get_grid_transform() * _grid.map_to_local(_chunk_view.get_scene_cell(cell))


## In [signal origin_shifted], the global offset of whatever was at [param global_point].
func get_shift_offset(global_point: Vector2) -> Vector2:
	var cells := _chunk_view.get_displacement(_get_scene_cell(to_local(global_point)))
	var offset := _grid.map_to_local(cells) - _grid.map_to_local(Vector2i.ZERO)
	return (global_transform * _grid.transform).basis_xform(offset)


func _can_convert() -> bool:
	_prepare()
	_find_layers()
	if not (_world and _grid):
		push_error("Tilewright: the view needs a world, and a layer with a TileSet.")
	return _world and _grid


## From the grid layer's coordinates to this node's. A dual grid's tiles lie on the cells' corners.
func _get_grid_transform() -> Transform2D:
	if _grid.tileset == null or _grid.tileset.scheme != Tilewright.SCHEME_DUAL_GRID:
		return _grid.transform
	var diagonal := _grid.map_to_local(Vector2i.ONE) - _grid.map_to_local(Vector2i.ZERO)
	return _grid.transform.translated_local(diagonal / 2.0)


func _get_scene_cell(local_position: Vector2) -> Vector2i:
	return _grid.local_to_map(_get_grid_transform().affine_inverse() * local_position)


## Listeners that are already connected load their edits before any other code uses the world.
func _prepare() -> void:
	_open_pending_world()
	if _is_opened_pending and opened.get_connections():
		_emit_opened()


func _emit_opened() -> void:
	if _is_opened_pending:
		_is_opened_pending = false
		opened.emit()


func _queue_open() -> void:
	_needs_open = true
	update_configuration_warnings()


func _open_pending_world() -> void:
	if not _needs_open:
		return
	_needs_open = false
	if generator:
		# A new generator is a cave until its preset is chosen.
		_error = TilewrightWorldLayer.LayerTools.call_without_editor_log(_open_generator)
		update_configuration_warnings()
	else:
		_set_world(null, Vector2i.ZERO)


## Returns the error, if there is one.
func _open_generator() -> String:
	for known: TilewrightWorld in [_world] + _retained_origins.keys():
		if known and generator.is_same_world(known.get_generator()):
			if known._reopen(generator) != OK:
				return Tilewright.get_last_error()
			_set_world(known, known.start)
			return ""
	var new_world := generator.open_world()
	if new_world == null:
		return Tilewright.get_last_error()
	_set_world(new_world, new_world.start)
	return ""


func _set_world(value: TilewrightWorld, new_origin: Vector2i) -> void:
	_needs_open = false
	if value == _world:
		return
	if _world:
		_world.changed.disconnect(_repaint)
		_chunk_view.unload_all()
		if _world.get_edit_count() > 0:
			_retained_origins[_world] = _chunk_view.get_origin()
			# This releases its cache.
			_world._reopen(_world.get_generator())
	_is_opened_pending = value != null and value not in _retained_origins
	_world = value
	_chunks = {}
	_needs_layers = true
	if _world == null:
		return
	if _chunk_view == null:
		_chunk_view = TilewrightChunkView.create(_world, new_origin)
	var world_origin: Vector2i = _retained_origins.get(_world, new_origin)
	for known: TilewrightWorld in _retained_origins.keys():
		if known.get_generator().is_same_world(_world.get_generator()):
			_retained_origins.erase(known)
	_chunk_view.set_world(_world)
	_chunk_view.reset_origin(world_origin)
	_world.changed.connect(_repaint)
	_prepare.call_deferred()


func _on_child_moved(child: Node) -> void:
	_needs_layers = _needs_layers or child is TilewrightWorldLayer


func _find_layers() -> void:
	if _needs_layers:
		var previous := _layers.filter(is_instance_valid)
		_layers.assign(
			get_children().filter(func(child: Node) -> bool: return child is TilewrightWorldLayer)
		)
		for layer: TilewrightWorldLayer in previous:
			if layer.get_parent() is not TilewrightWorldView:
				layer._attach(null, {})
		_set_starter_layers_enabled(_world != null and _layers.is_empty())
		_layers.append_array(_starter_layers)
		_needs_layers = false
		for layer in _layers:
			layer._attach(_world, _chunks)
	_grid = null
	for layer in _layers:
		if layer.tile_set and (_grid == null or layer.enabled and not _grid.enabled):
			_grid = layer


func _set_starter_layers_enabled(is_enabled: bool) -> void:
	if is_enabled and _starter_layers.is_empty():
		_starter_layers = TilewrightStarterArt.create_surface_layers()
		for layer in _starter_layers:
			add_child(layer, false, INTERNAL_MODE_FRONT)
	while not is_enabled and _starter_layers:
		var layer: TilewrightWorldLayer = _starter_layers.pop_back()
		layer.free()


func _get_active_targets() -> Array[Node2D]:
	var active: Array[Node2D] = []
	if Engine.is_editor_hint() or not is_inside_tree():
		return active
	for target in targets:
		if is_instance_valid(target) and target.is_inside_tree():
			active.append(target)
	if active.is_empty() and get_viewport().get_camera_2d():
		active.append(get_viewport().get_camera_2d())
	return active


## What the viewport of [param node] shows, in this node's coordinates.
func _get_visible_rect(node: Node2D) -> Rect2:
	if Engine.is_editor_hint() or not is_inside_tree():
		return Rect2()
	var viewport := node.get_viewport()
	if node.get(&"custom_viewport") is Viewport:
		viewport = node.get(&"custom_viewport")
	var to_screen := viewport.canvas_transform * global_transform
	return to_screen.affine_inverse() * viewport.get_visible_rect()


func _get_radius(node: Node2D) -> Vector2i:
	if Engine.is_editor_hint() or radius != Vector2i.ZERO:
		return _EDITOR_RADIUS if Engine.is_editor_hint() else radius
	var half := (_grid.transform.affine_inverse() * _get_visible_rect(node)).size / 2.0
	var cells := _grid.local_to_map(half).abs().max(_grid.local_to_map(half * Vector2(1, -1)).abs())
	return cells.mini(max_radius) + Vector2i.ONE * reach


func _update_targets() -> void:
	var active := _get_active_targets()
	var cells: Array[Vector2i] = []
	var radii: Array[Vector2i] = []
	for target in active:
		cells.append(_get_scene_cell(to_local(target.global_position)))
		radii.append(_get_radius(target))
	if active.is_empty():
		cells.append(_get_scene_cell(_get_visible_rect(self).get_center()))
		radii.append(_get_radius(self))
	_chunk_view.set_world(_world)
	# Without a target that it can move, the view cannot shift.
	if _chunk_view.update(cells, radii, chunk_size, shift_distance if active else 0):
		_shift_nodes(active)


func _shift_nodes(active: Array[Node2D]) -> void:
	var offsets: Array[Vector2] = []
	for target in active:
		offsets.append(get_shift_offset(target.global_position))
	OriginShift.new(self, active).move_nodes()
	for chunk in _chunk_view.get_chunks():
		_chunks[chunk.index] = chunk
	for layer in _layers:
		layer._arrange_copies()
	origin_shifted.emit(offsets[0] if offsets else Vector2.ZERO)
	for index in active.size():
		if offsets[index] != Vector2.ZERO and is_instance_valid(active[index]):
			target_shifted.emit(active[index], offsets[index])


## Returns whether there was a step to take in the budget.
func _take_step(elapsed_ms: float, milliseconds: float) -> bool:
	var action := _chunk_view.take_step(elapsed_ms, milliseconds)
	var chunk := _chunk_view.chunk
	if chunk:
		_find_layers()
	if action == Tilewright.STREAM_LOAD:
		_chunks[chunk.index] = chunk
		for layer in _layers:
			layer._load(chunk)
		chunk_loaded.emit(chunk.rect)
	elif action == Tilewright.STREAM_UNLOAD:
		_chunks.erase(chunk.index)
		for layer in _layers:
			layer._unload(chunk.index)
		chunk_unloaded.emit(chunk.rect)
	return chunk != null


## Repaints around an edit, in every loaded period.
func _repaint(changed: Rect2i) -> void:
	_find_layers()
	for part in _chunk_view.get_affected(changed):
		for layer in _layers:
			layer._paint(part)
