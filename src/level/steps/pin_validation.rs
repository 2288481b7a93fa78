//! Detects pinned walls that enclose a room and would leave most of a cave unreachable.

use super::pins::find_pinned_floor_runs;
use crate::base::error::{Error, ErrorKind, Result, error};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::grid::{CancellationToken, ConnectedComponents, Grid};

/// The connected components of the cells that are not permanent wall. No tunnel can join two of
/// them, so a joined cave occupies one and the others are filled.
pub struct Enclosures<'a> {
    grid: &'a Grid,
    regions: ConnectedComponents,
    /// The number of unpinned cells in each enclosure.
    free_cell_counts: Vec<u32>,
}

impl<'a> Enclosures<'a> {
    /// Returns `None` if there are fewer than two enclosures.
    pub fn find(
        grid: &'a Grid,
        wraps: bool,
        cancellation: CancellationToken,
    ) -> Result<Option<Self>> {
        let regions =
            ConnectedComponents::new(grid.get_usable_mask()?.try_clone()?, wraps, cancellation)?;
        if regions.areas().len() < 2 {
            return Ok(None);
        }
        let mut free_cell_counts = memory::zeroed::<u32>(regions.areas().len())?;
        ConnectedComponents::new(grid.free.try_clone()?, wraps, cancellation)?.for_each_run(
            |_| true,
            |run| {
                free_cell_counts[regions.get_label(run.rect().corner()) as usize] +=
                    run.rect().width
            },
        );
        Ok(Some(Self { grid, regions, free_cell_counts }))
    }

    /// Requires all pinned floor to be in one enclosure that is large enough for the cave.
    pub fn check_pinned_floor(&self) -> Result<()> {
        let pins = find_pinned_floor_runs(self.grid)?;
        let get_area = |pin: &Point| self.regions.areas()[self.regions.get_label(*pin) as usize];
        let Some(inner_pin) = pins.iter().copied().min_by_key(get_area) else { return Ok(()) };
        let enclosure = self.regions.get_label(inner_pin);
        match pins.iter().find(|&&pin| self.regions.get_label(pin) != enclosure) {
            Some(Point { x, y }) => Err(error!(
                Recipe,
                "{}, so its floor is cut off from the pinned floor at ({x}, {y}); leave a gap in \
                 its wall, or set `join` to none",
                self.describe_room(enclosure)
            )),
            None => self.check_size(inner_pin, ErrorKind::Recipe),
        }
    }

    /// Fails with `kind` if another enclosure has over twice the free cells of the one at `position`.
    pub fn check_size(&self, position: Point, kind: ErrorKind) -> Result<()> {
        let enclosure = self.regions.get_label(position);
        let max_count = self.free_cell_counts.iter().copied().max().unwrap_or(0);
        if max_count <= 2 * self.free_cell_counts[enclosure as usize] {
            return Ok(());
        }
        let room = self.describe_room(enclosure);
        Err(Error::new(
            kind,
            format_args!(
                "{room}, which no tunnel can join to the {max_count} cells outside it; leave a gap \
                 in its wall, or set `join` to none"
            ),
        ))
    }

    fn describe_room(&self, enclosure: u32) -> String {
        let mut bounds: Option<Rect> = None;
        self.regions.for_each_run(
            |region| region == enclosure,
            |run| bounds = Some(bounds.unwrap_or(run.rect()).union(run.rect())),
        );
        let Rect { x, y, width, height } = bounds.unwrap_or_default();
        format!("`pins` draws a closed room of {width} x {height} cells at ({x}, {y})")
    }
}
