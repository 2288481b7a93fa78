//! Changing a map's cells. Each change shows at once on the layers that the map has painted.

use tilewright::{Cell, Rect};

use super::TilewrightMap;
use super::rule::TilewrightRule;
use crate::prelude::*;

#[godot_api(secondary)]
impl TilewrightMap {
    /// Changes one cell, permanent or not, and repaints around it.
    #[func]
    fn set_cell(&mut self, position: Vector2i, cell: i64) -> CallResult<()> {
        self.fill(Rect2i::new(position, Vector2i::ONE), cell)
    }

    /// As [method set_cell], for a rectangle, such as a door to close or open. All of it must lie
    /// on the map.
    #[func]
    fn fill(&mut self, rect: Rect2i, cell: i64) -> CallResult<()> {
        let rect = to_rect(rect)?;
        self.map.fill(rect, parse_enum(&Cell::ALL, cell, "cell")?)?;
        self.paint_change(rect);
        Ok(())
    }

    /// Turns a wall into floor, and repaints around it. Returns `false`, and changes nothing, for
    /// floor, permanent wall and any position outside the map.
    #[func]
    fn dig(&mut self, position: Vector2i) -> CallResult<bool> {
        let is_dug = self.map.try_dig(to_point(position))?;
        if is_dug {
            self.paint_change(Rect::new(position.x, position.y, 1, 1));
        }
        Ok(is_dug)
    }

    /// Runs steps of an automaton, and repaints. Permanent cells count as neighbours and never
    /// change. The level may no longer be connected afterwards.
    ///
    /// A cell also becomes wall if its 5 x 5 block, without the corners, has fewer walls than
    /// `min_wide_walls`. That plants walls in wide open space; RogueBasin uses 3.
    #[func]
    fn step(
        &mut self,
        rule: Option<Gd<TilewrightRule>>,
        #[opt(default = 1)] steps: i64,
        #[opt(default = 0)] min_wide_walls: i64,
    ) -> CallResult<()> {
        let rule = require(rule, "rule")?.bind().to_rule(min_wide_walls)?;
        self.map.grid_mut().step(&rule, narrow(steps, "steps")?)?;
        self.paint_change(self.grid().bounds());
        Ok(())
    }
}
