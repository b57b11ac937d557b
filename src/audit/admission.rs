//! Which games count.
