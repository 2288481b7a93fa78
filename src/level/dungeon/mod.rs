//! Dungeon generators: a floor plan of rooms and links is rasterized, then roughened by automata.
//!
//! Each room has its own plot, and permanent wall separates the plots. Doors are the only gaps in
//! that wall, and permanent floor connects each door to its room's centre. So for any automaton,
//! the cells have exactly the plan's links, all wide enough for `clearance`.

mod bsp;
mod floor_plan;
mod isaac;
mod link_selection;
mod marker_overlaps;
mod mazes;
mod partition;
mod prefab;
mod rasterize;
mod roles_and_locks;
mod room_features;
mod room_graph;
mod settings;
mod shapes;

pub use bsp::Bsp;
pub use isaac::Isaac;
pub use mazes::RoomsAndMazes;
