//! The tests of the program, in one binary because each one links polars.
//!
//! The ignored tests need more than Rust: `recorded` needs the full set of recorded games and public
//! logs, `live` needs NetHack and Chromium. `.ci/run` runs them.

mod audit;
mod calculator;
mod cases;
mod desk;
mod docs;
mod dumplogs;
mod follow;
mod forged;
mod forms;
mod formulas;
mod honest;
mod http;
mod inputs;
mod library;
mod live;
mod lowscore;
mod outputs;
mod pastes;
mod query;
mod recorded;
mod repeats;
mod report;
#[path = "../samples/mod.rs"]
mod samples;
mod saved;
mod snapshots;
mod support;
mod terminal;
mod tournament;
mod typical;
