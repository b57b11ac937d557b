//! The one list of columns, its cells, and the text formats.

mod cell;
mod column;
mod dictionary;
mod list;
mod render;
mod text;
mod values;

pub(crate) use cell::{Cell, Table};
pub(crate) use column::{Column, Kind};
pub(crate) use list::{COLUMNS, documentation};
pub(crate) use text::{TextFormat, TextWriter, write_json};
pub(crate) use values::Values;
