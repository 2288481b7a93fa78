//! Cellular automata
//!
//! These functions apply a birth/survival rule to an existing map.

use libc::c_char;

use super::boundary::{check_output, parse_enum, read_input, read_input_text};
use super::map::{TwCell, TwEdge, TwMap};
use super::status::{TwStatus, catch_errors};
use crate::automaton::{self, Alive, Counts, Order, Rule};
use crate::grid::Edge;

/// The maximum number of automaton steps in one call.
pub const TW_MAX_STEPS: u32 = 100000;
const _: () = assert!(TW_MAX_STEPS == automaton::MAX_STEPS);

/// When a cell's change becomes visible to its neighbours.
pub type TwStepOrder = u32;

/// Order: every cell reads the map as it was before the step.
pub const TW_STEP_AT_ONCE: TwStepOrder = 0;
/// Order: cells change one by one, down each column, columns left to right.
pub const TW_STEP_IN_PLACE: TwStepOrder = 1;

/// A cellular automaton on eight neighbours.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwRule {
    /// Bit n, for n from 0 to 8: a dead cell with n live neighbours comes alive.
    pub birth: u32,
    /// Bit n: a live cell with n live neighbours stays alive.
    pub survive: u32,
    /// Which kind of cell is live: TW_CELL_FLOOR or TW_CELL_WALL.
    pub alive: TwCell<u32>,
    /// What lies outside the map.
    pub edge: TwEdge,
    /// The order in which cells change.
    pub order: TwStepOrder,
}

/// Parses a rule in birth/survival notation.
///
/// - `text`: such as "B5678/S45678", with neighbour counts from 0 to 8.
/// - `out`: the rule, with TW_CELL_WALL alive, TW_EDGE_WALL and TW_STEP_AT_ONCE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rule_parse(text: *const c_char, out: *mut TwRule) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (text, out) = unsafe { (read_input_text(text, "text")?, check_output(out, "out")?) };
        let Counts { birth, survive } = text.parse()?;
        let Rule { alive, edge, order, .. } = Rule::STANDARD;
        out.write(TwRule {
            birth,
            survive,
            alive: alive as u32,
            edge: edge as u32,
            order: order as u32,
        });
        Ok(())
    })
}

/// Runs an automaton on a map. Permanent cells count as neighbours, and never change.
///
/// Only cells change, so afterwards the level may be disconnected, and its start may be wall.
///
/// - `rule`: the automaton.
/// - `steps`: from 0 to TW_MAX_STEPS. Cells times steps may be at most 2^36.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ca_step(map: TwMap, rule: *const TwRule, steps: u32) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { tw_ca_step_wide(map, rule, 0, steps) }
}

/// As tw_ca_step(), with RogueBasin's two-radius test, which adds walls to large open areas.
///
/// - `rule`: the automaton. Unless `min_wide_walls` is 0, its `order` must be TW_STEP_AT_ONCE.
/// - `min_wide_walls`: from 0 (no test) to 21; RogueBasin uses 3. A cell also becomes wall if its 5
///   x 5 neighbourhood, without the corners, has fewer walls than this.
/// - `steps`: from 0 to TW_MAX_STEPS. Cells times steps may be at most 2^36.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ca_step_wide(
    map: TwMap,
    rule: *const TwRule,
    min_wide_walls: u32,
    steps: u32,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let TwRule { birth, survive, alive, edge, order } = unsafe { read_input(rule, "rule") }?;
        let rule = Rule {
            counts: Counts { birth, survive },
            alive: parse_enum(&[Alive::Floor, Alive::Wall], alive, "alive")?,
            edge: parse_enum(&Edge::ALL, edge, "edge")?,
            order: parse_enum(&[Order::AtOnce, Order::InPlace], order, "order")?,
            min_wide_walls,
        };
        map.write(|map| map.grid_mut().step(&rule, steps))
    })
}
