class_name Player
extends CharacterBody2D
## The miner, with a pick, a lantern and the camera.

## Emitted with the point that the pick lands on.
signal swung(at: Vector2)
signal died

const WALK_SPEED: float = 85.0
const REACH: float = 13.0
const SWING_SECONDS: float = 0.22

var run_speed: float = 150.0
var zoom: float = 3.0
var hearts: int = 5
var gems: int = 0
var facing := Vector2.RIGHT
var lantern := Lantern.new()
var sailing: bool = false:
	set(value):
		sailing = value
		_boat.visible = value

var _body := Sprites.create(&"miner")
var _pick := Sprites.create(&"pick")
var _boat := Sprites.create(&"boat")
var _camera := Camera2D.new()
var _swing: Tween
var _blink: Tween
var _walk_phase: float = 0.0


func _init() -> void:
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	collision_layer = 0
	z_index = 2
	_boat.position.y = 4.0
	_boat.hide()
	_pick.offset = Vector2(7, 0)
	_pick.hide()
	_camera.zoom = Vector2.ONE * zoom
	_camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	for part: Node in [Sprites.create_circle_shape(5.0), _pick, _body, _boat, lantern, _camera]:
		add_child(part)


func _physics_process(delta: float) -> void:
	var direction := Input.get_vector(&"left", &"right", &"up", &"down")
	var speed := run_speed if Input.is_action_pressed(&"run") else WALK_SPEED
	velocity = velocity.lerp(direction * speed, 16.0 * delta)
	move_and_slide()
	_camera.zoom = _camera.zoom.move_toward(Vector2.ONE * zoom, 3.0 * delta)
	if direction:
		# One of the four sides, so that a tunnel never goes on through a corner.
		facing = Vector2.from_angle(snappedf(direction.angle(), PI / 2.0)).round()
	if direction.x:
		_body.flip_h = direction.x < 0.0
	_walk_phase = _walk_phase + 14.0 * delta if direction and not sailing else 0.0
	_body.position.y = -2.0 - absf(sin(_walk_phase)) * 1.5
	if Input.is_action_pressed(&"swing") and not (_swing and _swing.is_running()):
		_swing_pick()


func teleport(to: Vector2) -> void:
	position = to
	reset_physics_interpolation()


func keep_camera_within(layer: TileMapLayer) -> void:
	var corner := layer.get_used_rect().end * layer.tile_set.tile_size
	_camera.limit_left = 0
	_camera.limit_top = 0
	_camera.limit_right = corner.x
	_camera.limit_bottom = corner.y


## Removes a heart, unless the player is still invulnerable from the last hit.
func take_damage(from: Vector2) -> void:
	if _blink and _blink.is_running():
		return
	hearts -= 1
	velocity = from.direction_to(position) * 320.0
	_blink = create_tween().set_loops(4)
	_blink.tween_property(_body, "modulate", Color.WHITE, 0.25).from(Color(1.0, 0.2, 0.2, 0.3))
	if hearts == 0:
		died.emit()


func _swing_pick() -> void:
	_pick.show()
	_swing = create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	_swing.tween_property(_pick, "rotation", facing.angle() + 0.7, SWING_SECONDS).from(
		facing.angle() - 1.5
	)
	_swing.tween_callback(_pick.hide)
	swung.emit(position + facing * REACH)
