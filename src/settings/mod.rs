//! What users write down: TOML files, dates and templates, turned into plain values.

mod file;
mod template;

pub use file::SettingsError;
pub(crate) use file::{read, read_time, time};
pub(crate) use template::Template;
