//! Honest games that were once accused.
