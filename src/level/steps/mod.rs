//! The steps that level generators are composed of, one in each module.

pub mod automaton_pass;
pub mod endpoints;
pub mod join;
pub mod noise_fill;
pub mod pin_validation;
pub mod pins;
pub mod point_placement;
pub mod random_fill;
