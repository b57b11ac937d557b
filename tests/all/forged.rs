//! Forgeries of the whole game, beside honest games that look like them.
