//! The tests of the core, which `cargo test --no-default-features` runs without building polars.

mod auditor;
mod checks;
mod damage;
mod engine;
mod honest;
mod properties;
mod recognition;
#[path = "../samples/mod.rs"]
mod samples;
mod unusual;
mod variants;
