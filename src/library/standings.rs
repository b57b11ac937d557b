//! A tournament's trophies.
