extends SceneTree
## Runs every `test_` method of every `test_` script or, with a display, every `display_test_`
## script. The arguments are the path of reference.c's program and, optionally, a part of the names
## of the tests to run. Any error or warning that a test does not expect fails it.

const BaseTest = preload("base_test.gd")


func _initialize():
	await process_frame
	var error_log = BaseTest.ErrorLog.new()
	OS.add_logger(error_log)
	var passed_count = 0
	var failures = []
	var pattern = "test_*.gd" if DisplayServer.get_name() == "headless" else "display_test_*.gd"
	var filter = "*%s*" % "".join(OS.get_cmdline_user_args().slice(1))
	for file in DirAccess.get_files_at("res://"):
		if not file.match(pattern):
			continue
		for method in load(file).get_script_method_list():
			if not method.name.begins_with("test_") or not (file + method.name).match(filter):
				continue
			var test = load(file).new()
			test.error_log = error_log
			root.add_child(test)
			await test.call(method.name)
			await process_frame
			test.free()
			if error_log.messages:
				failures.append(
					"%s %s: %s" % [file, method.name, "\n  ".join(error_log.take_messages())]
				)
			else:
				passed_count += 1
	OS.remove_logger(error_log)
	printerr("end of expected errors")
	print("\n".join(failures) if failures else "passed: %d tests" % passed_count)
	quit(0 if passed_count and not failures else 1)
