//! The file that holds a model of typical scores.

use super::{SettingsError, read};
use crate::audit::typical::Model;

impl Model {
    /// Reads the file that `nhaudit calibrate` writes.
    pub fn from_toml(text: &str) -> Result<Model, SettingsError> {
        read(text)
    }
}
