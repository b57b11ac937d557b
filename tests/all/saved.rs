//! Saved audits, and `diff`.
