//! Type aliases that tell the code generator what C's types cannot. The header shows their targets.
//!
//! An enum is an alias too, declared beside its constants: `TwEdge` is the type of `TW_EDGE_WALL`.

/// A boolean. 0 is false, and an output uses 1 for true.
pub type TwFlag = u32;

/// An input pointer that may be null.
pub type Nullable<Pointer> = Pointer;

/// An output buffer with one element for each cell of the `map` parameter.
pub type MapBuffer<T> = *mut T;

/// An output buffer with one element for each cell of the `rect` parameter.
pub type RectBuffer<T> = *mut T;
