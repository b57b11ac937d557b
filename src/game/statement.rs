//! A fact as one place in the logs states it.
