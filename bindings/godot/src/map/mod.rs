//! A bounded level: its cells, and what the generator knows about them.

mod edits;
mod painting;
mod rule;

use tilewright::{Cell, Edge, Grid, Map};

use crate::painting::Paintings;
use crate::prelude::*;
use crate::records::{
    TilewrightKey, TilewrightLink, TilewrightRoom, TilewrightStage, TilewrightTaggedPoint,
};

/// A cave or a dungeon, from [method TilewrightGenerator.build_dungeon].
///
/// Its cells are the `Tilewright.CELL_` constants, and its arrays go row by row. Put it on screen
/// with [method paint_walls] or [method paint_terrains].
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightMap {
    /// The number of columns.
    #[var(no_set)]
    width: i64,
    /// The number of rows.
    #[var(no_set)]
    height: i64,
    /// The width and height.
    #[var(no_set)]
    size: Vector2i,
    /// All its cells.
    #[var(no_set)]
    bounds: Rect2i,
    /// Where the player begins: the top-left cell of an agent as wide as the clearance. (-1, -1) on
    /// a map made from cells.
    #[var(no_set)]
    start: Vector2i,
    /// Where the level ends, likewise.
    #[var(no_set)]
    exit: Vector2i,
    /// What tiles take to lie outside the map: one of the `Tilewright.EDGE_` constants. At first
    /// it is floor, as in Godot's own terrain painting, or the opposite side if the map wraps.
    #[var]
    edge: i64,
    /// Selects among a tile's variants. At first it is the generator's seed.
    #[var]
    variant_seed: i64,
    map: Map,
    paintings: Paintings,
}

impl TilewrightMap {
    pub fn wrap(map: Map) -> Gd<Self> {
        let bounds @ Rect2i { size, .. } = to_rect2i(map.grid().bounds());
        let edge = if map.edge() == Edge::Wrap { Edge::Wrap } else { Edge::Floor };
        Gd::from_object(Self {
            width: size.x.into(),
            height: size.y.into(),
            size,
            bounds,
            start: to_vector(map.start()),
            exit: to_vector(map.exit()),
            edge: edge as i64,
            variant_seed: map.seed().cast_signed(),
            map,
            paintings: Paintings::default(),
        })
    }

    pub fn grid(&self) -> &Grid {
        self.map.grid()
    }

    fn count_cells(&self) -> u64 {
        self.grid().bounds().area()
    }
}

#[godot_api]
impl TilewrightMap {
    /// Creates a map from `width` x `height` cells.
    #[func]
    fn from_cells(cells: PackedByteArray, width: i64, height: i64) -> CallResult<Gd<Self>> {
        let grid =
            Grid::from_cells(cells.as_slice(), narrow(width, "width")?, narrow(height, "height")?)?;
        Ok(Self::wrap(Map::new(grid)))
    }

    /// A copy of all the cells.
    #[func]
    fn get_cells(&self) -> CallResult<PackedByteArray> {
        read_packed(self.count_cells(), |cells| self.grid().read(cells))
    }

    /// One cell. A position outside the map is an error, and gives -1.
    #[func]
    fn get_cell(&self, position: Vector2i) -> CallResult<i64> {
        Ok(self.grid().cell(to_point(position))? as i64)
    }

    /// Whether a cell is wall, permanent or not. Everything outside the map is.
    #[func]
    fn is_wall(&self, position: Vector2i) -> bool {
        !self.grid().get(to_point(position)).is_some_and(Cell::is_floor)
    }

    /// The rooms, secret ones included. A room's number is its index here. Caves have none.
    #[func]
    fn get_rooms(&self) -> Array<Gd<TilewrightRoom>> {
        self.map.rooms().iter().copied().map(TilewrightRoom::wrap).collect()
    }

    /// The links and their doors. Rooms meet in no other way.
    #[func]
    fn get_links(&self) -> Array<Gd<TilewrightLink>> {
        self.map.links().iter().copied().map(TilewrightLink::wrap).collect()
    }

    /// One key for each locked link, in the order that a player meets the locks.
    #[func]
    fn get_keys(&self) -> Array<Gd<TilewrightKey>> {
        self.map.keys().iter().copied().map(TilewrightKey::wrap).collect()
    }

    /// The doorways from rooms into their own corridors, which only `rooms_and_mazes` has.
    #[func]
    fn get_arches(&self) -> Array<Rect2i> {
        self.map.arches().iter().copied().map(to_rect2i).collect()
    }

    /// The points with a tag, or all of them: the prefabs' markers, then the scattered points.
    #[func]
    fn get_points(&self, #[opt(default = "")] tag: GString) -> Array<Gd<TilewrightTaggedPoint>> {
        let (tag, points) = (tag.to_string(), self.map.points().iter());
        let matching = points.filter(|point| tag.is_empty() || self.map.tag_of(point) == tag);
        let records = matching.map(|point| TilewrightTaggedPoint {
            position: to_vector(point.position),
            tag: self.map.tag_of(point).into(),
            room: to_index_or_none(point.room),
        });
        records.map(Gd::from_object).collect()
    }

    /// Each tag of the recipe, once.
    #[func]
    fn get_tags(&self) -> PackedStringArray {
        self.map.tags().iter().map(GString::from).collect()
    }

    /// Each cell's room number, as the level was built. Walls, and all of a cave, are -1.
    #[func]
    fn get_room_layer(&self) -> CallResult<PackedInt32Array> {
        read_packed(self.count_cells(), |layer| self.map.read_room_layer(layer))
    }

    /// One cell's value in [method get_room_layer]. Outside the map it is -1.
    #[func]
    fn get_room_at(&self, position: Vector2i) -> CallResult<i64> {
        Ok(to_index_or_none(self.map.room_at(to_point(position))?))
    }

    /// Each cell's distance from the start in 4-connected steps, or -1 if it is unreachable.
    #[func]
    fn get_distance_layer(&self) -> CallResult<PackedInt32Array> {
        read_packed(self.count_cells(), |layer| self.map.read_distance_layer(layer))
    }

    /// As [method get_distance_layer], from any cell: from the player's, it leads every enemy to
    /// them.
    #[func]
    fn get_distance_layer_from(&self, position: Vector2i) -> CallResult<PackedInt32Array> {
        let source = to_point(position);
        read_packed(self.count_cells(), |layer| self.map.read_distance_layer_from(source, layer))
    }

    /// The cells of a shortest 4-connected path, with both its ends, or none if there is no path.
    /// Doors count as open until you [method fill] them.
    #[func]
    fn get_path(&self, from: Vector2i, to: Vector2i) -> CallResult<Array<Vector2i>> {
        Ok(self.map.path(to_point(from), to_point(to))?.into_iter().map(to_vector).collect())
    }

    /// The map after each step of its build, if the generator's `stages` was on.
    #[func]
    fn get_stages(&self) -> CallResult<Array<Gd<TilewrightStage>>> {
        let wrap_stage = |stage: &tilewright::map::Stage| {
            let map = Self::wrap(self.map.at_stage(stage)?);
            let (name, help) = (GString::from(&stage.name), GString::from(&stage.help));
            Ok(Gd::from_object(TilewrightStage { name, help, map }))
        };
        self.map.stages().iter().map(wrap_stage).collect()
    }
}
