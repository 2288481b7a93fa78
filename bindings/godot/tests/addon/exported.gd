extends Node2D
## The exported game: the manual's first example, both nodes, and a job that is left running.


func _ready():
	$Walls.tile_set = TilewrightStarterArt.create_cave_tile_set()

	var generator := TilewrightGenerator.from_preset("cave")
	generator.seed = 7
	generator.width = 256
	generator.height = 256
	var map := generator.build_dungeon()
	map.paint_walls($Walls, 0, 0)  # a TileMapLayer, its terrain set, its terrain

	var background_map: TilewrightMap = await generator.start_build().completed
	$World.flush()
	var results = [
		not OS.is_debug_build(),
		$Walls.get_used_cells().size() == map.get_cells().count(1) + map.get_cells().count(3),
		background_map.get_cells() == map.get_cells(),
		$Level.get_used_cells().size() == 60 * 40,
		$World.get_child(0, true).get_tile_data_at(Vector2.ZERO) != null,
	]
	print("passed: the exported game" if false not in results else results)
	generator.width = 16384
	generator.height = 16384
	generator.start_build()
	get_tree().quit()
