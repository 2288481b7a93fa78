extends SceneTree
## Plays the sample game through its input actions. Given a directory after `--`, and a display, it
## also saves the manual's screenshots there.

var game


func _initialize():
	seed(1)
	game = load("res://main.tscn").instantiate()
	root.add_child(game)
	await wait_frames(2)
	await play_cave()
	await play_dungeon()
	await play_world()
	print("passed: the sample game")
	quit()


func expect(condition, description):
	if not condition:
		push_error("expected: " + description)


func wait_frames(count):
	for frame in count:
		await physics_frame


func hold_actions(actions, count):
	actions.map(Input.action_press)
	await wait_frames(count)
	actions.map(Input.action_release)


func save_screenshot(title):
	for directory in OS.get_cmdline_user_args():
		RenderingServer.render_loop_enabled = true
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(directory.path_join("godot-%s.png" % title))
		RenderingServer.render_loop_enabled = false


func list_pickups(stage):
	return stage.get_children().filter(func(child): return child is Pickup)


func play_cave():
	var stage = game.stage
	var floors = stage.level.map.get_cells().count(Tilewright.CELL_FLOOR)
	await hold_actions(["down", "swing"], 150)
	await hold_actions(["left" if stage.player.position.x > 500 else "right", "swing"], 210)
	expect(stage.level.map.get_cells().count(Tilewright.CELL_FLOOR) > floors, "a tunnel")
	await save_screenshot("cave")
	await hold_actions(["up", "run"], 200)
	expect(
		not stage.level.map.is_wall(stage.level.local_to_map(stage.player.position)), "solid walls"
	)
	for attempt in 2:
		for pickup in list_pickups(stage):
			if game.stage == stage and is_instance_valid(pickup):
				stage.player.teleport(pickup.position)
				await wait_frames(3)
		if game.stage.level_seed == 8:
			break
	expect(game.stage.level_seed == 8, "the ladder to lead to the next cave")


func play_dungeon():
	game.play(&"dungeon")
	var stage = game.stage
	var rooms = stage.level.map.get_rooms()
	var fights = 0
	rooms.sort_custom(func(a, b): return a.depth < b.depth)
	for room in rooms.filter(func(room): return room.role != Tilewright.ROLE_BOSS):
		stage.player.teleport(stage.level.map_to_local(room.centre))
		stage.player.hearts = 5
		await wait_frames(65 if fights == 2 else 5)
		if stage.doors.any(func(door): return door.barred):
			fights += 1
			if fights == 3:
				await save_screenshot("dungeon")
		await defeat_slimes(stage)
	expect(fights > 0 and not stage.doors.any(func(door): return door.barred), "doors to reopen")

	stage.player.teleport(stage.level.map_to_local(stage.level.map.get_keys()[0].position))
	await wait_frames(3)
	expect(stage.keys == 1, "a key")
	for door in stage.doors:
		stage.player.teleport(stage.level.map_to_local(door.link.door.position))
		stage.player.swung.emit(stage.player.position)
		await wait_frames(2)
		expect(not stage.level.map.is_wall(door.link.door.position), "secret doors to open")
	expect(stage.keys == 0, "the lock to take the key")

	var exit = stage.level.map_to_local(stage.level.map.exit)
	stage.player.teleport(exit)
	await wait_frames(3)
	await defeat_slimes(stage)
	if game.stage == stage:
		stage.player.teleport(exit)
		await wait_frames(5)
	expect(game.stage.level_seed == 9, "the boss to leave a ladder")


func defeat_slimes(stage):
	Input.action_press("swing")
	for frame in 900:
		var awake = stage.slimes.filter(func(slime): return slime.awake)
		if awake.is_empty():
			break
		stage.player.hearts = 5
		stage.player.position = awake[0].position
		await wait_frames(1)
	Input.action_release("swing")


func play_world():
	game.play(&"world")
	var stage = game.stage
	var view = stage.view
	await wait_frames(2)
	stage.travel_to(stage.find_destination("river"))
	await wait_frames(40)
	expect(stage.player.sailing, "a boat on the river")
	await save_screenshot("world")

	stage.travel_to(stage.find_destination("seam"))
	await hold_actions(["right", "run"], 90)
	expect(view.local_to_map(stage.player.position).x in range(5, 60), "to cross the seam")

	stage.travel_to(view.world.start)
	var stairs = stage.cave.stairs
	stage.travel_to(stage.find_destination("stairs"))
	await wait_frames(5)
	stage.travel_to(stairs[1])
	await wait_frames(5)
	expect(stage.underground, "stairs to lead down")
	stage.travel_to(stage.cave.halls[0].centre)
	for attempt in 40:
		if view.world.get_edit_count() < 3:
			await hold_actions(["left", "swing"], 30)
	expect(view.world.get_edit_count() > 0, "to dig in the cave plane")
	await save_screenshot("underground")
	stage.travel_to(stairs[1])
	await wait_frames(5)
	expect(not stage.underground, "stairs to lead up")
