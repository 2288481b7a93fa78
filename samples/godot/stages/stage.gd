class_name Stage
extends Node2D
## What the three stages share.

signal finished(won: bool)

var level_seed: int
var player := Player.new()


## The text for the corner of the screen.
func get_status_text() -> String:
	return ""


## Adds an item that calls `touched` when the player reaches it.
func add_pickup(picture: StringName, at: Vector2, touched: Callable) -> Pickup:
	var pickup := Pickup.new(picture, player)
	pickup.position = at
	pickup.touched.connect(touched.bind(pickup))
	player.add_sibling(pickup)
	return pickup


func add_gem(at: Vector2) -> void:
	add_pickup(&"gem", at, _take_gem)


## Pins a control to the top right of the screen.
func show_in_corner(control: Control) -> void:
	var overlay := CanvasLayer.new()
	overlay.layer = 0
	add_child(overlay)
	overlay.add_child(control)
	control.set_anchors_and_offsets_preset(
		Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_KEEP_SIZE, 16
	)


func _take_gem(gem: Pickup) -> void:
	player.gems += 1
	gem.collect()
