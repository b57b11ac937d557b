//! The native half of the Python package. It only converts: `nhaudit/__init__.py` has the docs.

#![forbid(unsafe_code)]

mod calls;
mod game;
mod options;
mod run;
mod stream;

/// The same allocator as the program's, for the same reason.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        calls::{audit, diff, lowscore, main, review, scan, standings, verify},
        game::{Answer, Auditor, Finding, Game, Receipt},
        options::Options,
        stream::{Scan, Table},
    };
}
