//! Pictures of networks: the one layout that the page and saved files share, and those files.
//!
//! The lean engine holds [`lay_out`], so that and what it uses keep to whole numbers and lists.

mod dot;
mod figure;
mod file;
mod ink;
mod machine;
mod mermaid;
mod network;
mod shape;
mod svg;
mod text;
mod tree;
mod world;
pub mod xml;

pub use figure::{Figure, Frame, Layout, Medium, Placed, Shape};
pub use file::{Format, network_file, picture_file};
pub use machine::{is_diagram, lay_out_machine};
pub use network::figures_of;
pub use tree::lay_out;
pub use world::world_svg;
