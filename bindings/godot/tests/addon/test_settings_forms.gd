extends "base_test.gd"
## The inspector's properties for unions, nested objects and optional values.


func create_document(values = {}):
	var schema = FileAccess.get_file_as_string("res://example-settings.schema.json")
	return TilewrightSettingsDocument.from_json(schema, JSON.stringify(values))


func get_editor_properties(document):
	var properties = {}
	for property in document.get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR and property.name != "script":
			properties[property.name] = property
	return properties


func read_values(document):
	return JSON.parse_string(document.to_json())


func test_nested_objects_have_ranged_properties():
	var document = create_document()
	var property = get_editor_properties(document)["movement/jump_height"]
	assert_equal([property.type, property.hint_string], [TYPE_INT, "0,16,1"])
	assert_equal(document.get("movement/jump_height"), 5)
	document.set("movement/jump_distance", 9)
	assert_logs("`movement.jump_height`", document.set.bind("movement/jump_height", 17))
	assert_equal(read_values(document).movement, {"jump_height": 5.0, "jump_distance": 9.0})


func test_an_optional_value_has_a_checkbox():
	var document = create_document()
	assert_equal(
		[document.start_enabled, "start/x" in get_editor_properties(document)], [false, false]
	)
	document.start_enabled = true
	document.set("start/x", 12)
	document.start_enabled = true
	document.title_enabled = true
	document.title = "Mines"
	assert_equal([read_values(document).start.x, read_values(document).title], [12.0, "Mines"])
	document.start_enabled = false
	assert_equal(read_values(document).start, null)


func test_a_union_shows_the_fields_of_its_variant():
	var document = create_document()
	document.pipeline_count = 2
	var tag = get_editor_properties(document)["pipeline/0/type"]
	assert_equal(tag.hint_string, "pools,automaton,mirror,nested")
	var notifications = record_emissions(document.property_list_changed)
	document.set("pipeline/0/type", "mirror")
	assert_equal(notifications.size(), 1)
	var properties = get_editor_properties(document)
	assert_true("pipeline/0/vertical" in properties and "pipeline/0/coverage" not in properties)
	document.set("pipeline/1/type", "nested")
	document.set("pipeline/1/pipeline_count", 1)
	var condition = "pipeline/1/pipeline/0/where"
	document.set(condition + "_enabled", true)
	document.set(condition + "/roles", 1 << Tilewright.ROLE_BOSS)
	document.set(condition + "/terrains", PackedStringArray(["lava"]))
	var where = read_values(document).pipeline[1].pipeline[0].where
	assert_equal([where.roles, where.terrains], [["boss"], ["lava"]])
	assert_equal(create_document(read_values(document)).to_json(), document.to_json())


func test_a_generator_reverts_fields_and_reports_a_new_layout():
	var generator = TilewrightGenerator.from_preset("cave")
	var default_steps = generator.get("passes/0/steps")
	var notifications = record_emissions(generator.property_list_changed)
	generator.set("passes/0/steps", default_steps + 1)
	generator.width = 30
	assert_equal(notifications.size(), 0)
	assert_equal(generator.property_get_revert("passes/0/steps"), default_steps)
	assert_equal(generator.property_get_revert("width"), 80)
	generator.set("passes_count", 3)
	generator.preset = "mines"
	assert_equal(notifications.size(), 2)
