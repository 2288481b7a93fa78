class_name Door
extends StaticBody2D
## The door of one link. A secret one is painted as wall until it is struck.

var link: TilewrightLink
## Whether a fight holds it shut.
var barred: bool = false:
	set(value):
		barred = value
		_refresh()

var _level: TilewrightLevel
var _kind: int
var _area: Rect2


func _init(level: TilewrightLevel, door_link: TilewrightLink) -> void:
	_level = level
	link = door_link
	_kind = link.kind
	var tile_size := level.tile_set.tile_size
	_area = Rect2(link.door.position * tile_size, link.door.size * tile_size)
	var box := RectangleShape2D.new()
	box.size = _area.size
	var shape := CollisionShape2D.new()
	shape.shape = box
	shape.position = _area.get_center()
	add_child(shape)
	if _kind == Tilewright.LINK_SECRET:
		_level.map.fill(link.door, Tilewright.CELL_PERMANENT_WALL)
	_refresh()


func _draw() -> void:
	if _kind == Tilewright.LINK_SECRET:
		var crack := Sprites.get_texture(&"crack")
		draw_texture(crack, _area.get_center() - crack.get_size() / 2.0)
	elif _kind == Tilewright.LINK_LOCKED:
		draw_texture_rect(Sprites.get_texture(&"lock"), _area, true)
	elif barred:
		draw_texture_rect(Sprites.get_texture(&"bars"), _area, true)


func is_near(point: Vector2, distance: float) -> bool:
	return _area.grow(distance).has_point(point)


## Returns whether it took a key.
func unlock() -> bool:
	return _open(Tilewright.LINK_LOCKED, Sprites.GOLD)


func reveal() -> void:
	if _open(Tilewright.LINK_SECRET, Sprites.STONE):
		_level.map.fill(link.door, Tilewright.CELL_FLOOR)


func _open(kind: int, debris: Color) -> bool:
	if _kind != kind or barred:
		return false
	_kind = Tilewright.LINK_OPEN
	Sprites.emit_debris(self, _area.get_center(), debris)
	_refresh()
	return true


func _refresh() -> void:
	collision_layer = int(barred or _kind == Tilewright.LINK_LOCKED)
	queue_redraw()
