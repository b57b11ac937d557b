//! Stands in for the web client in a build without the `http` feature.

use std::io;
use std::sync::Arc;

use super::Progress;
use super::place::Place;
use super::stores::Store;
use crate::audit::Network;
use crate::settings::Template;

pub(super) struct Web;

impl Web {
    pub(super) fn new(_: &Network, _: &Arc<Progress>) -> Web {
        Web
    }

    pub(super) fn fetch(&self, _: &str) -> io::Result<Place> {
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

fn refusal() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "URLs need a build with the `http` feature")
}
