//! Tells which game wrote a dumplog.

pub(crate) use crate::parse::dumplog;
