//! Pictures of networks: the one layout that the page and saved files share, and those files.
//!
//! The lean engine holds [`lay_out`], so that and what it uses keep to whole numbers and lists.

mod figure;
mod machine;
mod shape;
mod text;
mod tree;
pub mod xml;

pub use figure::{Figure, Frame, Layout, Medium, Placed, Shape};
pub use machine::{is_diagram, lay_out_machine};
pub use tree::lay_out;
