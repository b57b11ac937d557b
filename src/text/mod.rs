//! Bytes to text, and numbers and names as messages give them.

mod decode;
mod printable;
pub(crate) mod wording;

pub(crate) use decode::*;
pub(crate) use printable::{is_unprintable, printable};
