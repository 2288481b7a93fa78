class_name Lantern
extends Node2D
## Darkens the scene, and adds a point light.


func _init() -> void:
	var glow := GradientTexture2D.new()
	glow.gradient = Gradient.new()
	glow.gradient.colors = [Color(0.7, 0.58, 0.35), Color.BLACK]
	glow.fill = GradientTexture2D.FILL_RADIAL
	glow.fill_from = Vector2(0.5, 0.5)
	glow.fill_to = Vector2(1.0, 0.5)
	var light := PointLight2D.new()
	light.texture = glow
	light.texture_scale = 5.0
	var darkness := CanvasModulate.new()
	darkness.color = Color(0.5, 0.52, 0.72)
	add_child(light)
	add_child(darkness)
	hide()
