//! What users write down: TOML files, dates and templates, turned into plain values.

pub(crate) mod acknowledgements;
mod file;
mod model;
mod servers;
mod template;
pub(crate) mod tournament;

pub use file::SettingsError;
pub(crate) use file::{read, read_time, time};
pub use servers::Server;
pub(crate) use servers::variant;
pub(crate) use template::{Template, has_placeholder, is_url};
