//! NetHack4's and FIQHack's formula.
