//! A log against itself.
