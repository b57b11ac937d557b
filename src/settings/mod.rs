//! What users write down: TOML files, dates and templates, turned into plain values.

pub(crate) mod acknowledgements;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod address;
mod file;
mod model;
mod names;
mod servers;
mod template;
pub(crate) mod tournament;

#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use address::{Address, is_url, scrubbed, split_login, without_secrets};
pub use file::SettingsError;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use file::{read, read_time, time};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use names::{ruleset, variant};
pub use servers::Server;
pub(crate) use template::{Template, has_placeholder};
