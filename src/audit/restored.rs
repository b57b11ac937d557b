//! What a saved audit holds of a game's dumplog.

use serde::{Deserialize, Serialize};

/// The columns that come from the dumplog. A game that has this has an empty dumplog.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Restored {
    pub vanquished: Option<String>,
    pub items: Option<String>,
    pub experience_level: Option<i64>,
}
