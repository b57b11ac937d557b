//! The audit for people: terminal text and an HTML page.

#[cfg(feature = "cli")]
pub(crate) mod checks;
#[cfg(feature = "html")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod html;
pub(crate) mod listing;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod lowscore;
pub(crate) mod receipt;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod review;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod standings;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod summary;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod tables;
pub(crate) mod terminal;
pub(crate) mod verify;

use crate::columns::Cell;

/// A score's ratio to the typical one, which is too rough for more than one decimal.
fn ratio(ratio: f64) -> Cell<'static> {
    Cell::Float((ratio * 10.0).round() / 10.0)
}
