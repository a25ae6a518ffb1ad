//! Drawing that several worlds share. Lengths are in tiles.

pub mod patches;
pub mod route;
pub mod walls;
