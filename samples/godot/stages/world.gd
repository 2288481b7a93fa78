extends Stage
## The endless world. Sail its seas, cross its seam, and take the stairs down to its caves.

## How many cells away a cave is still looked for.
const CAVE_SEARCH_RADIUS: int = 700

var underground: bool = false
var cave: TilewrightCave

var _surface := TilewrightStarterArt.create_surface_layers()
var _cave_layer := TilewrightStarterArt.create_cave_layer()
var _radar := Radar.new()
var _destinations: Array[String] = ["stairs", "river", "seam"]
var _cell: Vector2i
var _searched_at: Vector2i
var _stairs: Array[Node2D] = []

@onready var view: TilewrightWorldView = $View


func _ready() -> void:
	view.generator.seed = level_seed
	for layer: TilewrightWorldLayer in _surface + [_cave_layer]:
		view.add_child(layer)
	# As a child of the view, the player is moved whenever its origin shifts.
	view.add_child(player)
	view.targets = [player]
	player.run_speed *= 3.0
	player.swung.connect(_dig)
	show_in_corner(_radar)
	_set_underground(false)
	view.flush()
	travel_to(view.world.start)


func _physics_process(_delta: float) -> void:
	var cell := view.local_to_map(player.position)
	if cell == _cell:
		return
	var was_on_stairs := _get_surface(_cell) == Tilewright.SURFACE_STAIR
	var surface := _get_surface(cell)
	_cell = cell
	if surface == Tilewright.SURFACE_STAIR and not was_on_stairs:
		_set_underground(not underground)
	player.sailing = (
		not underground and surface in [Tilewright.SURFACE_SEA, Tilewright.SURFACE_RIVER]
	)
	if view.world.torus.distance(cell, _searched_at) > 64.0:
		_find_cave(cell)
	_radar.follow(view.world, cell, underground, cave)


func _process(_delta: float) -> void:
	player.zoom = 3.0 if underground else 1.0 if Input.is_action_pressed(&"run") else 2.0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"travel") and not underground:
		travel_to(find_destination(_destinations[0]))
		_destinations.push_back(_destinations.pop_front())


func get_status_text() -> String:
	var hint := "Dig with Space" if underground else "T travels to the %s" % _destinations[0]
	return "World %d     %s of %s\n%s" % [level_seed, _cell, view.world.size, hint]


## A cell beside one of the destinations.
func find_destination(destination: String) -> Vector2i:
	match destination:
		"stairs":
			return cave.stairs[0] + Vector2i(-3, -3) if cave else _cell
		"river":
			return _find_river()
		_:
			return Vector2i(-12, view.world.start.y)


func travel_to(cell: Vector2i) -> void:
	player.teleport(view.map_to_local(cell))
	_find_cave(cell)


func _get_surface(cell: Vector2i) -> int:
	return view.world.get_value(cell, Tilewright.LAYER_SURFACE)


func _find_river() -> Vector2i:
	for step in 200:
		var row := Rect2i(_cell + Vector2i(-500, step * 8), Vector2i(1000, 1))
		var column := view.world.read_layer(row, Tilewright.LAYER_SURFACE).find(
			Tilewright.SURFACE_RIVER
		)
		if column >= 0:
			return row.position + Vector2i(column, 0)
	return _cell


## Finds the nearest cave, and marks its stairs.
func _find_cave(from: Vector2i) -> void:
	_searched_at = from
	var torus := view.world.torus
	cave = null
	for other in view.world.get_caves(Rect2i(from, Vector2i.ONE).grow(CAVE_SEARCH_RADIUS)):
		if not cave or torus.distance(from, other.stairs[0]) < torus.distance(from, cave.stairs[0]):
			cave = other
	for step in _stairs:
		step.queue_free()
	_stairs.clear()
	if cave:
		for cell in cave.stairs:
			_stairs.append(Sprites.create(&"stairs"))
			_stairs[-1].position = view.map_to_local(cell)
			view.add_child(_stairs[-1])


func _set_underground(value: bool) -> void:
	underground = value
	player.lantern.visible = underground
	_cave_layer.enabled = underground
	for layer in _surface:
		layer.enabled = not underground


func _dig(at: Vector2) -> void:
	var cell := view.local_to_map(at)
	if underground and view.world.get_tile(cell).cave_depth == 0:
		view.world.set_cave_depth(cell, maxi(1, view.world.get_tile(_cell).cave_depth))
		_radar.redraw()
		Sprites.emit_debris(view, view.map_to_local(cell), Sprites.STONE)
