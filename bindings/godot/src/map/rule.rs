//! An automaton to run on a map.

use tilewright::Edge;
use tilewright::automaton::{Alive, Counts, Order, Rule};

use crate::prelude::*;

/// A cellular automaton on eight neighbours, for [method TilewrightMap.step].
///
/// A new one is the standard rule, which smooths noise into caves.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct TilewrightRule {
    /// Bit n, for n from 0 to 8: a dead cell with n live neighbours comes alive.
    #[var]
    #[init(val = Counts::STANDARD.birth.into())]
    birth: i64,
    /// Bit n: a live cell with n live neighbours stays alive.
    #[var]
    #[init(val = Counts::STANDARD.survive.into())]
    survive: i64,
    /// Which kind is live: [constant Tilewright.CELL_FLOOR] or [constant Tilewright.CELL_WALL].
    #[var]
    #[init(val = Rule::STANDARD.alive as i64)]
    alive: i64,
    /// What lies outside the map: one of the `Tilewright.EDGE_` constants.
    #[var]
    #[init(val = Rule::STANDARD.edge as i64)]
    edge: i64,
    /// One of the `Tilewright.STEP_` constants.
    #[var]
    order: i64,
}

impl TilewrightRule {
    pub fn to_rule(&self, min_wide_walls: i64) -> Result<Rule> {
        Ok(Rule {
            counts: Counts {
                birth: narrow(self.birth, "birth")?,
                survive: narrow(self.survive, "survive")?,
            },
            alive: parse_enum(&[Alive::Floor, Alive::Wall], self.alive, "alive")?,
            edge: parse_enum(&Edge::ALL, self.edge, "edge")?,
            order: parse_enum(&[Order::AtOnce, Order::InPlace], self.order, "order")?,
            min_wide_walls: narrow(min_wide_walls, "min_wide_walls")?,
        })
    }
}

#[godot_api]
impl TilewrightRule {
    /// Makes a rule from text such as `"B5678/S45678"`, with wall alive and wall outside.
    #[func]
    fn parse(text: String) -> CallResult<Gd<Self>> {
        let Counts { birth, survive } = text.parse()?;
        let mut rule = Self::new_gd();
        rule.bind_mut().birth = birth.into();
        rule.bind_mut().survive = survive.into();
        Ok(rule)
    }
}
