//! The one list of columns, its cells, and the text formats.

mod by_name;
mod cell;
mod column;
mod derive;
mod dictionary;
mod list;
mod logged;
mod parts;
mod render;
mod restore;
mod text;
mod values;

pub use by_name::Value;
pub(crate) use cell::{Cell, Table};
pub(crate) use column::{Column, Kind};
pub(crate) use list::{COLUMNS, column, documentation};
pub(crate) use logged::{LOGGED, other_fields};
pub use parts::Part;
#[cfg(feature = "frame")]
pub(crate) use restore::Stored;
pub(crate) use text::{TextFormat, TextWriter, write_json};
pub(crate) use values::Values;
