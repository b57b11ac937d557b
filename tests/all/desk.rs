//! `review` and `rule`.
