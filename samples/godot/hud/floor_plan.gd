class_name FloorPlan
extends Control
## The dungeon's minimap: the rooms that the player has been in, and those next to them.

const SQUARE := Vector2(30, 22)
const GAP: float = 2.0
const MARKS: Dictionary = {
	Tilewright.ROLE_BOSS: &"slime",
	Tilewright.ROLE_TREASURE: &"gem",
	Tilewright.ROLE_SHOP: &"gem",
	Tilewright.ROLE_SECRET: &"gem",
}

var _rooms: Array[TilewrightRoom]
var _links: Array[TilewrightLink]
var _bounds: Rect2i
var _visited: Dictionary = {}
var _current: int


func _init(map: TilewrightMap) -> void:
	_rooms = map.get_rooms()
	_links = map.get_links()
	_bounds = _rooms[0].plan
	for room in _rooms:
		_bounds = _bounds.merge(room.plan)
	size = Vector2(_bounds.size) * SQUARE


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size).grow(6.0), Color(0.05, 0.04, 0.08, 0.8))
	for link in _links:
		if link.kind != Tilewright.LINK_SECRET and (link.from in _visited or link.to in _visited):
			_draw_room(_rooms[link.from], Color("3d3950"))
			_draw_room(_rooms[link.to], Color("3d3950"))
	for number: int in _visited:
		_draw_room(_rooms[number], Color("f4f1e8") if number == _current else Sprites.STONE)


func enter(room: int) -> void:
	_current = room
	_visited[room] = true
	queue_redraw()


## Draws a room as its rows and columns, either of which an L-shaped room's notch shortens.
func _draw_room(room: TilewrightRoom, color: Color) -> void:
	var parts: Array[Rect2i] = [room.plan]
	if room.plan.has_point(room.notch):
		var corner := room.plan.position + room.plan.end - Vector2i.ONE - room.notch
		parts = [
			Rect2i(room.plan.position.x, corner.y, 2, 1),
			Rect2i(corner.x, room.plan.position.y, 1, 2)
		]
	for part in parts:
		draw_rect(_to_screen_rect(part).grow(-GAP), color)
	if room.role in MARKS:
		var mark := Sprites.get_texture(MARKS[room.role])
		draw_texture(mark, _to_screen_rect(parts[0]).get_center() - mark.get_size() / 2.0)


func _to_screen_rect(squares: Rect2i) -> Rect2:
	return Rect2(
		Vector2(squares.position - _bounds.position) * SQUARE, Vector2(squares.size) * SQUARE
	)
