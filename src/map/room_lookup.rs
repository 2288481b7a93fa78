//! Maps cells to rooms. The lookup is computed on first use, so that builds do not pay for it.

use std::fmt;

use once_cell::sync::OnceCell;

use super::Map;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::output::AsOutput;
use crate::grid::{BitPlane, CancellationToken, ConnectedComponents};

/// The connected components of the floor with all doors closed, and the room of each.
pub(crate) struct RoomLookup {
    regions: ConnectedComponents,
    /// For each region, its room.
    rooms: Vec<u32>,
}

impl RoomLookup {
    /// `None` for a map without rooms.
    pub fn new(map: &Map, cancellation: CancellationToken) -> Result<Option<Self>> {
        let Some(floor) = &map.layout.floor else { return Ok(None) };
        let mut floor = floor.try_clone()?;
        map.links().iter().for_each(|link| floor.fill(link.door, false));
        let regions = ConnectedComponents::new(floor, false, cancellation)?;
        let mut rooms = memory::zeroed(regions.areas().len())?;
        for (index, room) in (0..).zip(map.rooms()) {
            rooms[regions.get_label(room.centre) as usize] = index;
        }
        Ok(Some(Self { regions, rooms }))
    }

    /// The room of a cell of floor that is not a door.
    pub fn get_room(&self, point: Point) -> u32 {
        self.rooms[self.regions.get_label(point) as usize]
    }

    /// Visits each horizontal run of floor in the rooms that `is_selected` accepts.
    pub fn for_each_run(
        &self,
        is_selected: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32, Rect),
    ) {
        let room = |region: u32| self.rooms[region as usize];
        self.regions.for_each_run(
            |region| is_selected(room(region)),
            |run| visit(room(run.region), run.rect()),
        );
    }
}

/// A lazily computed [`RoomLookup`]. It is ignored when maps are cloned or compared.
#[derive(Default)]
pub(crate) struct RoomLookupCache(OnceCell<Option<RoomLookup>>);

impl Clone for RoomLookupCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for RoomLookupCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for RoomLookupCache {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Map {
    /// One cell's value in [`Map::read_room_layer`]. Outside the map there is no room.
    pub fn room_at(&self, point: Point) -> Result<Option<u32>> {
        let was_floor = |floor: &BitPlane| floor.bounds().contains(point) && floor.get(point);
        if !self.layout.floor.as_ref().is_some_and(was_floor) {
            return Ok(None);
        }
        Ok(match self.get_room_lookup()? {
            Some(room_lookup) if room_lookup.regions.plane().get(point) => {
                Some(room_lookup.get_room(point))
            }
            _ => {
                self.links().iter().find(|link| link.door.contains(point)).map(|link| link.rooms[0])
            }
        })
    }

    /// Writes each cell's room index, row by row, as the level was built.
    ///
    /// A room owns its corridors up to their doors, and a door belongs to its link's first room.
    /// Walls, and all of a cave, are [`Map::NO_VALUE`].
    pub fn read_room_layer(&self, layer: &mut (impl AsOutput<i32> + ?Sized)) -> Result<()> {
        let room_lookup = self.get_room_lookup()?;
        let (layer, width) = (self.clear_layer(layer.as_output())?, self.grid.width() as usize);
        let mut write_room = |room: u32, cells: Rect| {
            for y in cells.y..cells.end().y {
                layer[y as usize * width + cells.x as usize..][..cells.width as usize]
                    .fill(room as i32);
            }
        };
        if let Some(room_lookup) = room_lookup {
            room_lookup.for_each_run(|_| true, &mut write_room);
        }
        self.links().iter().for_each(|link| write_room(link.rooms[0], link.door));
        Ok(())
    }

    /// Returns the values of [`Map::read_room_layer`] in a new vector.
    pub fn room_layer(&self) -> Result<Vec<i32>> {
        let mut layer = memory::zeroed(self.grid.area())?;
        self.read_room_layer(&mut layer).map(|()| layer)
    }

    fn get_room_lookup(&self) -> Result<Option<&RoomLookup>> {
        Ok(self
            .room_cache
            .0
            .get_or_try_init(|| RoomLookup::new(self, CancellationToken::NEVER))?
            .as_ref())
    }
}
