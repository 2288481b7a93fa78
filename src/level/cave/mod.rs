//! Cave generators. Each shapes the floor in its own way, then runs the shared postprocessing.

mod blobs;
mod cellular;
mod grid_settings;
mod mines;
mod postprocess;

pub use blobs::Blobs;
pub use cellular::Cave;
pub use mines::Mines;
