//! Holds the statements of one fact against each other.
