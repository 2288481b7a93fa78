extends Node
## Switches between the three stages, and shows their status.

const STAGES: Dictionary = {
	&"cave": preload("stages/cave.tscn"),
	&"dungeon": preload("stages/dungeon.tscn"),
	&"world": preload("stages/world.tscn"),
}

var stage: Stage
var _stage_name: StringName
var _seed: int = 7

@onready var _status: Label = $Hud/Status
@onready var _fade_overlay: ColorRect = $Hud/FadeOverlay


func _ready() -> void:
	play(&"cave")


func _process(_delta: float) -> void:
	_status.text = stage.get_status_text()


func _unhandled_input(event: InputEvent) -> void:
	for stage_name: StringName in STAGES:
		if event.is_action_pressed(stage_name):
			play(stage_name)
	if event.is_action_pressed(&"reroll"):
		_on_finished(true)


func play(stage_name: StringName) -> void:
	if stage:
		remove_child(stage)
		stage.queue_free()
	var scene: PackedScene = STAGES[stage_name]
	_stage_name = stage_name
	stage = scene.instantiate()
	stage.level_seed = _seed
	stage.finished.connect(_on_finished, CONNECT_DEFERRED | CONNECT_ONE_SHOT)
	add_child(stage)
	create_tween().tween_property(_fade_overlay, "color:a", 0.0, 0.4).from(1.0)


## A win leads to the next seed. After a loss, the same seed gives the same level to try again.
func _on_finished(won: bool) -> void:
	_seed += int(won)
	play(_stage_name)
