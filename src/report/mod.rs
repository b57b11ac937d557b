//! The audit for people: terminal text and an HTML page.

pub(crate) mod checks;
#[cfg(feature = "html")]
pub(crate) mod html;
pub(crate) mod lowscore;
pub(crate) mod receipt;
pub(crate) mod standings;
pub(crate) mod summary;
pub(crate) mod tables;
pub(crate) mod terminal;
pub(crate) mod verify;
