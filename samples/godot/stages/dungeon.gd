extends Stage
## An Isaac floor. Doors shut until a room is clear, a key opens the lock, secret doors crumble
## under the pick, and the boss guards the ladder.

var room: int = Tilewright.NONE
var keys: int = 0
var doors: Array[Door] = []
var slimes: Array[Slime] = []

var _minimap: FloorPlan

@onready var level: TilewrightLevel = $Level


func _ready() -> void:
	level.generator.seed = level_seed
	level.build()
	_minimap = FloorPlan.new(level.map)
	show_in_corner(_minimap)

	player.position = level.map_to_local(level.map.start)
	player.swung.connect(_strike)
	player.died.connect(finished.emit.bind(false))
	add_child(player)
	player.keep_camera_within(level)

	for link in level.map.get_links():
		doors.append(Door.new(level, link))
		level.add_child(doors[-1])
	for key in level.map.get_keys():
		add_pickup(&"key", level.map_to_local(key.position), _take_key)
	for point in level.map.get_points("gem"):
		add_gem(level.map_to_local(point.position))
	for point in level.map.get_points("slime"):
		_add_slime(point.position, false)
	_add_slime(level.map.exit, true)


func _physics_process(_delta: float) -> void:
	var here := level.map.get_room_at(level.local_to_map(player.position))
	# Wait until the player is clear of the doorway, or a door could shut on them.
	var in_doorway := doors.any(func(door: Door) -> bool: return door.is_near(player.position, 6.0))
	if here != room and here != Tilewright.NONE and not in_doorway:
		room = here
		_minimap.enter(room)
		_update_room()
	for door in doors:
		if keys > 0 and door.is_near(player.position, 8.0) and door.unlock():
			keys -= 1


func get_status_text() -> String:
	var counts := [level_seed, player.hearts, keys, player.gems]
	return "Dungeon %d     Hearts %d     Keys %d     Gems %d\nDefeat the boss" % counts


func _add_slime(cell: Vector2i, is_boss: bool) -> void:
	var slime := Slime.new(player, level.map.get_room_at(cell), is_boss)
	slime.position = level.map_to_local(cell)
	slime.died.connect(_on_slime_died.bind(slime))
	slimes.append(slime)
	add_child(slime)


func _update_room() -> void:
	for slime in slimes:
		slime.awake = slime.room == room
	var fighting := slimes.any(func(slime: Slime) -> bool: return slime.awake)
	for door in doors:
		door.barred = fighting and room in [door.link.from, door.link.to]


func _strike(at: Vector2) -> void:
	for slime: Slime in slimes.duplicate():
		slime.strike(at)
	for door in doors:
		if door.is_near(at, 4.0):
			door.reveal()


func _on_slime_died(slime: Slime) -> void:
	slimes.erase(slime)
	_update_room()
	if slime.is_boss:
		add_pickup(
			&"ladder", level.map_to_local(level.map.exit), finished.emit.bind(true).unbind(1)
		)


func _take_key(key: Pickup) -> void:
	keys += 1
	key.collect()
