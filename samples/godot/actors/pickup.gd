class_name Pickup
extends Node2D
## Something on the floor that the player can walk into.

signal touched

var _player: Player


func _init(picture: StringName, player: Player) -> void:
	_player = player
	add_child(Sprites.create(picture))


func _physics_process(_delta: float) -> void:
	if position.distance_to(_player.position) < 10.0:
		touched.emit()


func collect() -> void:
	set_physics_process(false)
	var tween := create_tween().set_parallel()
	tween.tween_property(self, "position:y", position.y - 14.0, 0.3)
	tween.tween_property(self, "modulate:a", 0.0, 0.3)
	tween.finished.connect(queue_free)
