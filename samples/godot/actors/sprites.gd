class_name Sprites
extends Object
## The pictures that are not tiles, drawn from the rows of text in [Pictures].

const STONE := Color("7d819a")
const GREEN := Color("6abe58")
const GOLD := Color("f6c945")
const COLORS: Dictionary = {
	".": Color.TRANSPARENT,
	"#": Color("1a1623"),
	"w": Color("f4f1e8"),
	"s": STONE,
	"d": Color("4c4860"),
	"y": GOLD,
	"o": Color("c98a2b"),
	"f": Color("f2b88f"),
	"r": Color("c8453f"),
	"b": Color("8a5a3a"),
	"g": GREEN,
	"G": Color("3f8a46"),
	"c": Color("62e0e6"),
	"C": Color("2f93b8"),
}

static var _textures: Dictionary = {}


static func create(picture: StringName) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = get_texture(picture)
	return sprite


static func get_texture(picture: StringName) -> Texture2D:
	if picture not in _textures:
		var text: String = Pictures.ROWS[picture]
		var rows := text.strip_edges().split("\n")
		var image := Image.create(rows[0].length(), rows.size(), false, Image.FORMAT_RGBA8)
		for y in image.get_height():
			for x in image.get_width():
				image.set_pixel(x, y, COLORS[rows[y][x]])
		_textures[picture] = ImageTexture.create_from_image(image)
	return _textures[picture]


static func create_circle_shape(radius: float) -> CollisionShape2D:
	var round_shape := CircleShape2D.new()
	round_shape.radius = radius
	var shape := CollisionShape2D.new()
	shape.shape = round_shape
	return shape


## Emits one burst of particles.
static func emit_debris(parent: Node, at: Vector2, color: Color) -> void:
	var chips := CPUParticles2D.new()
	chips.position = at
	chips.color = color
	chips.amount = 14
	chips.lifetime = 0.35
	chips.one_shot = true
	chips.local_coords = true
	chips.explosiveness = 1.0
	chips.spread = 180.0
	chips.gravity = Vector2(0, 220)
	chips.initial_velocity_min = 25.0
	chips.initial_velocity_max = 65.0
	chips.scale_amount_max = 3.0
	chips.finished.connect(chips.queue_free)
	parent.add_child(chips)
