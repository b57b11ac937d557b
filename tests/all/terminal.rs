//! Text that fits the terminal.
