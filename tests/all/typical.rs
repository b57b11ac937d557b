//! `typical`, `unusual` and `calibrate`.
