//! GnollHack's formula.
