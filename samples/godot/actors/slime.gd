class_name Slime
extends CharacterBody2D
## Sleeps until the player enters its room, then hops after them.

signal died

var room: int
var is_boss: bool
var awake: bool = false

var _player: Player
var _health: int
var _radius: float
var _rest: float = randf_range(0.5, 1.2)
var _body := Sprites.create(&"slime")


func _init(player: Player, room_index: int, boss: bool) -> void:
	_player = player
	room = room_index
	is_boss = boss
	_health = 8 if boss else 2
	_radius = 10.0 if boss else 5.0
	motion_mode = MOTION_MODE_FLOATING
	collision_layer = 0
	z_index = 1
	if boss:
		_body.self_modulate = Color(2.2, 0.6, 1.1)
	add_child(Sprites.create_circle_shape(5.0))
	add_child(_body)


func _physics_process(delta: float) -> void:
	var stretch := minf(velocity.length() / 500.0, 0.25)
	_body.scale = Vector2(1.0 - stretch, 1.0 + stretch) * _radius / 5.0
	if not awake:
		return
	_rest -= delta
	if _rest <= 0.0:
		_rest = randf_range(0.6, 1.1)
		velocity = position.direction_to(_player.position).rotated(randf_range(-0.5, 0.5)) * 130.0
	velocity = velocity.lerp(Vector2.ZERO, 4.0 * delta)
	move_and_slide()
	if position.distance_to(_player.position) < _radius + 3.0:
		_player.take_damage(position)


## Takes damage if `at` is within its hit radius.
func strike(at: Vector2) -> void:
	if not awake or position.distance_to(at) > _radius + 9.0:
		return
	_health -= 1
	velocity = _player.position.direction_to(position) * 170.0
	create_tween().tween_property(_body, "modulate", Color.WHITE, 0.2).from(Color(4, 4, 4))
	if _health == 0:
		Sprites.emit_debris(get_parent(), position, Sprites.GREEN)
		died.emit()
		queue_free()
