//! Automaton rules, and their B/S notation.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result, ensure, error};
use crate::grid::Edge;

/// The cells that the two-radius test counts: a 5 x 5 block without its corners.
pub(super) const WIDE_CELLS: u32 = 21;

/// The neighbour counts at which a cell is born or survives. As text: `B5678/S45678`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Counts {
    /// Bit n: a dead cell with n live neighbours comes alive.
    pub birth: u32,
    /// Bit n: a live cell with n live neighbours stays alive.
    pub survive: u32,
}

impl Counts {
    /// The majority rule over each 3 x 3 block. It is the same whichever kind of cell is alive.
    pub const STANDARD: Self = Self { birth: 0b1_1110_0000, survive: 0b1_1111_0000 };
}

impl FromStr for Counts {
    type Err = Error;

    /// Accepts the B and S parts in either order and case, with or without spaces and the slash.
    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            error!(
                Recipe,
                "`rule` is \"{text:.60}\", but must look like B5678/S45678, with counts from 0 to 8"
            )
        };
        let mut parts = [None; 2];
        let mut current = None;
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',') {
            match (symbol.to_ascii_uppercase(), current) {
                ('B', _) if parts[0].replace(0).is_none() => current = Some(0),
                ('S', _) if parts[1].replace(0).is_none() => current = Some(1),
                ('/', Some(_)) => current = None,
                (digit @ '0'..='8', Some(part)) => {
                    *parts[part].get_or_insert(0) |= 1 << (digit as u8 - b'0')
                }
                _ => return Err(malformed()),
            }
        }
        parts[0].zip(parts[1]).map(|(birth, survive)| Self { birth, survive }).ok_or_else(malformed)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = |bits: u32| {
            ('0'..='8')
                .zip(0..)
                .filter(|(_, n)| bits >> n & 1 != 0)
                .map(|(digit, _)| digit)
                .collect::<String>()
        };
        write!(formatter, "B{}/S{}", digits(self.birth), digits(self.survive))
    }
}

impl TryFrom<String> for Counts {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Counts> for String {
    fn from(counts: Counts) -> Self {
        counts.to_string()
    }
}

/// The kind of cell that a rule counts as alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alive {
    /// Floor.
    Floor = 0,
    /// Wall.
    Wall = 1,
}

/// The order in which a step updates cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Every cell reads the map as it was before the step.
    AtOnce = 0,
    /// Cells change one by one: down each column, columns left to right.
    InPlace = 1,
}

/// A complete automaton: its rule, edge mode and update order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// When cells are born and survive.
    pub counts: Counts,
    /// Which kind of cell is alive.
    pub alive: Alive,
    /// What lies outside the map.
    pub edge: Edge,
    /// The order in which cells are updated.
    pub order: Order,
    /// The two-radius test: a cell also becomes wall if fewer than this many of the 21 cells
    /// within two steps, itself included, are walls. 0 is off. Only for [`Order::AtOnce`].
    pub min_wide_walls: u32,
}

impl Rule {
    /// The rule that smooths noise into caves.
    pub const STANDARD: Self = Self {
        counts: Counts::STANDARD,
        alive: Alive::Wall,
        edge: Edge::Wall,
        order: Order::AtOnce,
        min_wide_walls: 0,
    };

    pub(crate) fn check(&self) -> Result<()> {
        for (name, bits) in [("birth", self.counts.birth), ("survive", self.counts.survive)] {
            ensure!(
                bits < 1 << 9,
                Argument,
                "`{name}` is {bits:#x}, but only bits 0 to 8 may be set"
            );
        }
        let walls = self.min_wide_walls;
        ensure!(
            walls <= WIDE_CELLS,
            Argument,
            "`min_wide_walls` is {walls}, but must be from 0 to {WIDE_CELLS}"
        );
        ensure!(
            walls == 0 || self.order == Order::AtOnce,
            Argument,
            "`min_wide_walls` is {walls}, but must be 0 when `order` is in place"
        );
        Ok(())
    }

    /// Converts the rule to floor counts over 3 x 3 blocks, as the kernels need it.
    pub(super) fn to_transition_table(self) -> TransitionTable {
        let Counts { birth, survive } = self.counts;
        // n walls are 8 - n floors, and dying is becoming floor.
        let mirrored = |bits: u32| !bits.reverse_bits() >> 23;
        match self.alive {
            Alive::Floor => TransitionTable([birth, survive << 1]),
            Alive::Wall => TransitionTable([mirrored(survive), mirrored(birth) << 1]),
        }
    }
}

/// One mask for wall cells and one for floor cells. Bit n is set if the cell becomes floor when its
/// 3 x 3 block has n floor cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TransitionTable([u32; 2]);

impl TransitionTable {
    pub fn is_floor(self, was_floor: bool, floors: u32) -> bool {
        self.0[usize::from(was_floor)] >> floors & 1 != 0
    }
}
