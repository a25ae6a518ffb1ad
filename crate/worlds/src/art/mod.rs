//! Drawing that several worlds share. Lengths are in tiles.

pub mod crowding;
pub mod patches;
pub mod pieces;
pub mod route;
pub mod walls;
