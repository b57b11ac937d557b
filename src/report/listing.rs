//! A ranking for the HTML report.

use std::sync::Arc;

use crate::columns::Table;
use crate::tournament::Entry;

/// A table that holds no paths, and the games behind its rows.
pub(crate) struct Listing {
    pub heading: &'static str,
    pub table: Table,
    pub games: Vec<Vec<Arc<Entry>>>,
    /// What the marks mean, and what was left out.
    pub note: Option<String>,
}
