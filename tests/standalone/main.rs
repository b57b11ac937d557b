//! The tests of the core, which `cargo test --no-default-features` runs without building polars.

mod auditor;
mod checks;
mod engine;
mod properties;
#[path = "../samples/mod.rs"]
mod samples;
