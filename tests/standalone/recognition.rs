//! Which game wrote a line or a dumplog.
