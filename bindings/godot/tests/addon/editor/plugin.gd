@tool
extends EditorPlugin


func _enter_tree():
	if "--check-editor" in OS.get_cmdline_user_args():
		run_checks.call_deferred()


func expect(condition, description):
	if not condition:
		push_error("expected: " + description)


func wait_until(condition):
	var deadline = Time.get_ticks_msec() + 60000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame


func sum_painted_sizes(node):
	var cells = node.get_used_rect().size if node is TileMapLayer else Vector2i.ZERO
	for child in node.get_children(true):
		cells += sum_painted_sizes(child)
	return cells


func run_checks():
	await wait_until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	for frame in 10:
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://exported.tscn")
	await wait_until(EditorInterface.get_edited_scene_root)
	var scene = EditorInterface.get_edited_scene_root()
	var level = scene.get_node("Level")
	await wait_until(func(): return level.map)
	expect(sum_painted_sizes(level) == Vector2i(60, 40), "a preview of the level")
	expect(sum_painted_sizes(scene.get_node("World")) != Vector2i.ZERO, "a preview of the world")

	EditorInterface.edit_resource(level.generator)
	await get_tree().process_frame
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var property_names = editors.map(func(editor): return String(editor.get_edited_property()))
	expect(
		property_names.count("width") == 1 and "passes/0/rule" in property_names,
		"the cave's settings"
	)
	expect("rooms" not in property_names, "no other preset's settings")
	editors[property_names.find("width")].emit_changed("width", 30)
	await wait_until(func(): return level.map.width == 30)
	expect(sum_painted_sizes(level) == Vector2i(30, 40), "the preview to follow the inspector")

	var schema = FileAccess.get_file_as_string("res://example-settings.schema.json")
	var json = JSON.stringify(
		{start = {x = 2, y = 3}, pipeline = [{type = "nested", pipeline = [{type = "pools"}]}]}
	)
	var document = TilewrightSettingsDocument.from_json(schema, json)
	EditorInterface.inspect_object(document)
	await get_tree().process_frame
	for property in ["start_enabled", "start/x", "movement/jump_height", "pipeline/0/type"]:
		expect(find_editors(property).size() == 1, "a control for " + property)
	find_editors("pipeline/0/pipeline/0/type")[0].emit_changed(
		"pipeline/0/pipeline/0/type", "mirror"
	)
	await wait_until(func(): return find_editors("pipeline/0/pipeline/0/vertical"))
	expect(
		find_editors("pipeline/0/pipeline/0/coverage").is_empty(), "only the new variant's fields"
	)

	level.tile_set = TileSet.new()
	await wait_until(level._get_configuration_warnings)
	expect("0 terrain sets" in level._get_configuration_warnings()[0], "a configuration warning")
	level.tile_set = null

	var packed = PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "user://saved.tscn")
	var text = FileAccess.get_file_as_string("user://saved.tscn")
	expect("tile_map_data" not in text and "TileSet" not in text, "no preview in the saved scene")

	EditorInterface.get_script_editor().goto_help("class_name:TilewrightGenerator")
	await wait_until(func(): return "Selects the map" in get_help_text())
	expect("Record the map after each step" in get_help_text(), "help for the settings")
	expect("start_distance" in get_help_text(), "help for the fields of a list item")

	var huge = TilewrightGenerator.from_json('{"preset": "cave", "width": 16384, "height": 16384}')
	expect(huge.start_build().poll() == Tilewright.JOB_RUNNING, "a running job")
	print("passed: the editor")
	get_tree().quit()


func find_editors(property):
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return editors.filter(func(editor): return editor.get_edited_property() == property)


func get_help_text():
	var labels = EditorInterface.get_script_editor().find_children(
		"*", "RichTextLabel", true, false
	)
	return "".join(labels.map(func(label): return label.get_parsed_text()))
