@tool
extends RefCounted
## Moves the nodes of a [TilewrightWorldView] after an origin shift.

var _view: TilewrightWorldView
var _targets: Array[Node2D]
## The global offset of each current camera that has position smoothing.
var _camera_offsets: Dictionary = {}


func _init(view: TilewrightWorldView, targets: Array[Node2D]) -> void:
	_view = view
	_targets = targets


## Moves the view's descendants, and the subtree of each target that is outside the view.
func move_nodes() -> void:
	var roots := _view.get_children()
	for target in _targets:
		if not _view.is_ancestor_of(target) and _find_root(target) not in roots:
			roots.append(_find_root(target))
	for root in roots:
		_move_subtree(root, Vector2.ZERO)
	for camera: Camera2D in _camera_offsets:
		var offset: Vector2 = _camera_offsets[camera]
		_move_smoothed_position(camera, offset)


## The highest 2D ancestor of [param target] that does not contain the view.
func _find_root(target: Node2D) -> Node2D:
	var root := target
	var ancestor := target.get_parent()
	while ancestor and not ancestor.is_ancestor_of(_view):
		if ancestor is Node2D:
			root = ancestor
		ancestor = ancestor.get_parent()
	return root


## Each node has its own offset, because the children of one parent may be in different regions.
func _move_subtree(node: Node, parent_offset: Vector2) -> void:
	var item := node as CanvasItem
	var inherited_offset := parent_offset if item and not item.top_level else Vector2.ZERO
	var offset := inherited_offset
	if item and _is_movable(item):
		offset = _view.get_shift_offset(item.get_global_transform().origin)
	for child in node.get_children():
		_move_subtree(child, offset)
	if offset != inherited_offset:
		item.set(&"global_position", item.get(&"global_position") + offset - inherited_offset)
		item.reset_physics_interpolation()
	var camera := node as Camera2D
	if camera and camera.position_smoothing_enabled and camera.is_current():
		_camera_offsets[camera] = offset


func _is_movable(item: CanvasItem) -> bool:
	if item is Node2D and item in _targets:
		return true
	# Moving a container would leave its target's local position large, and so imprecise.
	var is_container: bool = (
		item.get_class() == "Node2D"
		and item.get_transform().origin == Vector2.ZERO
		and _targets.any(item.is_ancestor_of)
	)
	var canvas_layer := item.get_canvas_layer_node()
	var follows_camera := canvas_layer != null and canvas_layer.follow_viewport_enabled
	var is_in_world := item.get_canvas() == _view.get_canvas() or follows_camera
	return is_in_world and not is_container and item is not TilewrightWorldLayer


## The smoothed position has no setter, so this moves the camera there, resets it, and moves back.
func _move_smoothed_position(camera: Camera2D, offset: Vector2) -> void:
	var position := camera.position
	var speed := camera.position_smoothing_speed
	camera.position_smoothing_speed = 0.0
	camera.global_position = camera.get_screen_center_position() - camera.offset + offset
	camera.align()
	camera.reset_smoothing()
	camera.position = position
	camera.force_update_scroll()
	camera.position_smoothing_speed = speed
