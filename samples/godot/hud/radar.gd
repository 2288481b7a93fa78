class_name Radar
extends Control
## The world's minimap, with the player in the middle and a mark towards the nearest stairs.

## One pixel for each cell.
const SIDE: int = 192
## The picture is this much larger on each side, so that it is drawn again only now and then.
const MARGIN: int = 32

var _world: TilewrightWorld
var _cell: Vector2i
var _cave: TilewrightCave
var _underground: bool = false
var _picture: ImageTexture
var _picture_cell: Vector2i


func _init() -> void:
	size = Vector2(SIDE, SIDE)


func _draw() -> void:
	if _picture == null:
		return
	var middle := size / 2.0
	var corner := _world.torus.difference(_picture_cell, _cell) + Vector2(MARGIN, MARGIN)
	draw_rect(Rect2(Vector2.ZERO, size).grow(4.0), Sprites.COLORS["#"])
	draw_texture_rect_region(_picture, Rect2(Vector2.ZERO, size), Rect2(corner, size))
	if _cave:
		_draw_mark(
			middle + _world.torus.difference(_cell, _cave.stairs[0]).limit_length(90.0),
			Sprites.GOLD
		)
	_draw_mark(middle, Color.WHITE)


func follow(
	world: TilewrightWorld, cell: Vector2i, underground: bool, cave: TilewrightCave
) -> void:
	var is_stale := _picture == null or underground != _underground
	_world = world
	_cell = cell
	_underground = underground
	_cave = cave
	if is_stale or world.torus.distance(cell, _picture_cell) >= MARGIN:
		redraw()
	queue_redraw()


func redraw() -> void:
	var rect := Rect2i(_cell, Vector2i.ZERO).grow((SIDE >> 1) + MARGIN)
	var layer := Tilewright.LAYER_CAVE if _underground else Tilewright.LAYER_TERRAIN
	_picture = ImageTexture.create_from_image(_world.get_picture(rect, rect.size, layer))
	_picture_cell = _cell
	queue_redraw()


func _draw_mark(at: Vector2, color: Color) -> void:
	draw_circle(at, 5.0, Sprites.COLORS["#"])
	draw_circle(at, 3.0, color)
