//! Stands in for the web client in a build without the `http` feature.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::place::Place;
use super::stores::Store;
use super::{Problem, label};
use crate::audit::Options;
use crate::settings::{Template, is_url};

pub(super) struct Web;

impl Web {
    pub(super) fn for_run(_: &[impl AsRef<Path>], _: &Options) -> Web {
        Web
    }

    pub(super) fn label(&self, path: &Path) -> String {
        label(path)
    }

    pub(super) fn fetch(&self, _: &Path) -> io::Result<Place> {
        Err(refusal())
    }

    pub(super) fn poll(&self, _: &Path, _: bool) -> io::Result<Place> {
        Err(refusal())
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }

    pub(super) fn stop_refreshing(&mut self) {}

    pub(super) fn store(&self, _: Vec<Template>) -> io::Result<Arc<dyn Store>> {
        Err(refusal())
    }
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn local(path: &Path, _: &Options) -> Result<PathBuf, Problem> {
    let name = label(path);
    if is_url(&name) { Err(Problem::new(&name, refusal())) } else { Ok(path.to_owned()) }
}

fn refusal() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "URLs need a build with the `http` feature")
}
