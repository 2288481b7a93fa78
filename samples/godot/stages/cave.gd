extends Stage
## A cave to dig through: gather its gems, then find the ladder.

var _gem_count: int

@onready var level: TilewrightLevel = $Level


func _ready() -> void:
	level.generator.seed = level_seed
	level.build()

	player.position = level.map_to_local(level.map.start)
	player.swung.connect(_dig)
	add_child(player)
	player.keep_camera_within(level)
	player.lantern.visible = true

	for point in level.map.get_points("gem"):
		add_gem(level.map_to_local(point.position))
		_gem_count += 1
	add_pickup(&"ladder", level.map_to_local(level.map.exit), _climb)


func get_status_text() -> String:
	var goal := "Dig with Space" if player.gems < _gem_count else "Find the ladder"
	return "Cave %d     Gems %d of %d\n%s" % [level_seed, player.gems, _gem_count, goal]


func _dig(at: Vector2) -> void:
	var cell := level.local_to_map(at)
	if level.map.dig(cell):
		Sprites.emit_debris(self, level.map_to_local(cell), Sprites.STONE)


func _climb(_ladder: Pickup) -> void:
	if player.gems == _gem_count:
		finished.emit(true)
