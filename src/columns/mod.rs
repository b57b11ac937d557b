//! The one list of columns, its cells, and the text formats.

mod by_name;
mod cell;
mod column;
mod derive;
mod dictionary;
mod list;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod logged;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod parts;
mod render;
mod restore;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod text;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod values;

pub use by_name::Value;
pub(crate) use cell::{Cell, Table};
pub(crate) use column::{Column, Kind};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use list::{COLUMNS, column, documentation};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use logged::{LOGGED, other_fields};
pub use parts::Part;
#[cfg(feature = "frame")]
pub(crate) use restore::Stored;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use text::{TextFormat, TextWriter, write_json};
pub(crate) use values::Values;
