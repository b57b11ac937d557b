//! The games that need a person.
