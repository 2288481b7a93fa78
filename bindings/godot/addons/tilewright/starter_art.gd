@tool
class_name TilewrightStarterArt
extends Object
## Ready [TileSet]s of starter art, with terrains and collision, to prototype a game with.

## The [enum TileSet.CellNeighbor] of each mask bit, clockwise from north.
const NEIGHBOURS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const _FULL_MASK: int = 255


## Terrain 0 is solid rock, and terrain 1 is earth.
static func create_cave_tile_set() -> TileSet:
	return create_theme_tile_set(Tilewright.THEME_CAVE)


## Terrain 0 is solid brick, and terrain 1 is flagstone.
static func create_dungeon_tile_set() -> TileSet:
	return create_theme_tile_set(Tilewright.THEME_DUNGEON)


## Creates the [TileSet] of a [code]THEME_[/code] constant of [Tilewright]. In a level's theme,
## terrain 0 is the walls and terrain 1 is the floor.
static func create_theme_tile_set(theme: int) -> TileSet:
	var grounds := _get_grounds(theme)
	return create_tile_set(grounds) if grounds else null


## Creates two layers that draw a world's surface: its biomes, then its water and stairs.
static func create_surface_layers() -> Array[TilewrightWorldLayer]:
	return [
		_create_layer(Tilewright.LAYER_BIOME, Tilewright.THEME_WORLD_BIOMES),
		_create_layer(Tilewright.LAYER_SURFACE, Tilewright.THEME_WORLD_SURFACES),
	]


## Creates a layer that draws a world's cave plane.
static func create_cave_layer() -> TilewrightWorldLayer:
	return _create_layer(Tilewright.LAYER_CAVE, Tilewright.THEME_WORLD_CAVES)


## Creates a [TileSet] with one terrain set. [param grounds] maps each [code]PALETTE_[/code]
## constant of [Tilewright] to the palette that it lies on. The terrains are its keys in order,
## then the grounds that are not keys.
static func create_tile_set(grounds: Dictionary) -> TileSet:
	var palettes := _list_palettes(grounds)
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_terrain_set()
	for palette: int in palettes:
		var sheet := TilewrightSheet.create(
			Tilewright.ORDER_GODOT, palette, Tilewright.PALETTE_NONE
		)
		if sheet == null:
			return null
		_add_terrain(tile_set, sheet)
	for palette: int in grounds:
		var ground: int = grounds[palette]
		var sheet := TilewrightSheet.create(Tilewright.ORDER_GODOT, palette, ground)
		_add_source(tile_set, sheet, palettes.find(palette), palettes.find(ground))
	return tile_set


static func _get_grounds(theme: int) -> Dictionary:
	var grounds := {}
	for sheet in Tilewright.get_theme_sheets(theme):
		grounds[sheet.palette] = sheet.ground
	return grounds


## The palette of each terrain of [method create_tile_set].
static func _list_palettes(grounds: Dictionary) -> Array:
	var palettes := grounds.keys()
	for ground: int in grounds.values():
		if ground != Tilewright.PALETTE_NONE and ground not in palettes:
			palettes.append(ground)
	return palettes


static func _create_layer(world_layer: int, theme: int) -> TilewrightWorldLayer:
	var palettes := _list_palettes(_get_grounds(theme))
	var layer := TilewrightWorldLayer.new()
	for sheet in Tilewright.get_theme_sheets(theme):
		while layer.terrains.size() <= maxi(sheet.terrain, sheet.ground_terrain):
			layer.terrains.append(Tilewright.NONE)
		layer.terrains[sheet.terrain] = palettes.find(sheet.palette)
		if sheet.ground_terrain != Tilewright.NONE:
			layer.terrains[sheet.ground_terrain] = palettes.find(sheet.ground)
	layer.world_layer = world_layer
	layer.tile_set = create_theme_tile_set(theme)
	layer.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	return layer


static func _add_terrain(tile_set: TileSet, sheet: TilewrightSheet) -> void:
	var terrain := tile_set.get_terrains_count(0)
	tile_set.tile_size = Vector2i.ONE * sheet.tile_size
	tile_set.add_terrain(0)
	tile_set.set_terrain_name(0, terrain, sheet.name.capitalize())
	tile_set.set_terrain_color(0, terrain, sheet.color)


static func _add_source(
	tile_set: TileSet, sheet: TilewrightSheet, terrain: int, ground: int
) -> void:
	var source := TileSetAtlasSource.new()
	source.resource_name = sheet.name.capitalize()
	source.texture = ImageTexture.create_from_image(sheet.get_image())
	source.texture_region_size = tile_set.tile_size
	tile_set.add_source(source)
	for tile in sheet.get_tiles():
		source.create_tile(tile.atlas_coords)
		var data := source.get_tile_data(tile.atlas_coords, 0)
		var is_ground := tile.mask == Tilewright.NONE
		data.terrain_set = 0
		data.terrain = ground if is_ground else terrain
		data.probability = tile.weight
		for bit in NEIGHBOURS.size():
			var is_set := not is_ground and tile.mask & (1 << bit) != 0
			data.set_terrain_peering_bit(NEIGHBOURS[bit], terrain if is_set else ground)
		# Nothing can touch a tile that walls surround, so it needs no shape.
		if sheet.is_solid and not is_ground and tile.mask != _FULL_MASK:
			_add_collision_square(data, sheet.tile_size / 2.0)


static func _add_collision_square(data: TileData, half_size: float) -> void:
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(
		0,
		0,
		[
			Vector2(-half_size, -half_size),
			Vector2(half_size, -half_size),
			Vector2(half_size, half_size),
			Vector2(-half_size, half_size)
		]
	)
