//! From what a course site exports to the marks that go back. It works on names and bytes, and
//! touches no file system.
//!
//! ```
//! use skulk_grading::class::{Class, File, Options, grade};
//! use skulk_grading::exercise::Exercise;
//!
//! let exercise = r#"action wave {}  agent npc = htn greet  editable selector greet {}
//!     test "waves" { plan == [wave] }"#;
//! let path = "Student One_101_assignsubmission_file/answer.skulk";
//! let mut class = Class::default();
//! class.add_folder(vec![File::new(path, "selector greet { wave }")]).unwrap();
//!
//! let hand_in = &class.into_roll().hand_ins[0];
//! let graded = grade(&Exercise::new(exercise).unwrap(), hand_in, &Options::default());
//! assert_eq!((hand_in.id.as_deref(), graded.marks.points), (Some("101"), 1.0));
//! ```

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is valid"));
        &*REGEX
    }};
}

mod archive;
mod base;
mod class_list;
mod columns;
mod feedback;
mod file;
mod hand_in;
mod html;
mod links;
mod marking;
pub mod reports;
pub mod results;
mod roll;
mod sites;
mod table;
mod work;
mod worksheet;

pub use base::{Base, shared_base};
pub use file::File;
pub use hand_in::HandIn;
pub use marking::{Graded, Options, Row, answer, grade};
pub use roll::{Class, Roll};
pub use sites::are_site_names;
pub use work::Work;
pub use worksheet::{Filled, Worksheet};
