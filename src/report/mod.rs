//! The audit for people: terminal text and an HTML page.

pub(crate) mod checks;
#[cfg(feature = "html")]
pub(crate) mod html;
pub(crate) mod listing;
pub(crate) mod lowscore;
pub(crate) mod receipt;
pub(crate) mod review;
pub(crate) mod standings;
pub(crate) mod summary;
pub(crate) mod tables;
pub(crate) mod terminal;
pub(crate) mod verify;

use crate::columns::Cell;

/// A score's ratio to the typical one, which is too rough for more than one decimal.
fn ratio(ratio: f64) -> Cell<'static> {
    Cell::Float((ratio * 10.0).round() / 10.0)
}
