@tool
extends Object
## Functions shared by [TilewrightLevel] and [TilewrightWorldLayer].

## The properties that a child does not inherit from its parent layer.
static var _copied_properties: Array[StringName] = _list_copied_properties()


## The property values with which a child of [param layer] draws and collides as that layer does.
static func get_copy_properties(layer: TileMapLayer) -> Dictionary:
	# The parent's `visibility_layer` already culls its children.
	var properties := {&"use_parent_material": true, &"visibility_layer": 0xFFFFFFFF}
	for property in _copied_properties:
		properties[property] = layer.get(property)
	return properties


static func create_copy(properties: Dictionary) -> TileMapLayer:
	var copy := TileMapLayer.new()
	for property: StringName in properties:
		copy.set(property, properties[property])
	return copy


## Calls [param action], which returns an error message. A TileSet is incomplete while it is being
## edited, so in the editor its errors go only to the node's configuration warning.
static func call_without_editor_log(action: Callable) -> String:
	var was_printing := Engine.print_error_messages
	Engine.print_error_messages = was_printing and not Engine.is_editor_hint()
	var error: String = action.call()
	Engine.print_error_messages = was_printing
	return error


static func _list_copied_properties() -> Array[StringName]:
	var names: Array[StringName] = [&"y_sort_enabled", &"light_mask", &"self_modulate"]
	for property in ClassDB.class_get_property_list(&"TileMapLayer", true):
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "tile_map_data":
			names.append(StringName(str(property.name)))
	return names
