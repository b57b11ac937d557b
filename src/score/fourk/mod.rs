//! Fourk's formula.
