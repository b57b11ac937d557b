//! Dumplogs whose paths follow a template.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Found, Miss, Request, Store, filed_under, first_found, load};
use crate::input::open::label;
use crate::input::place::Place;
use crate::input::{Coverage, Problem};
use crate::settings::Template;

const SUFFIXES: [&str; 5] = ["", ".gz", ".xz", ".zst", ".bz2"];

pub(in crate::input) struct PathTemplate {
    template: Template,

    asked: AtomicBool,
    matched: AtomicBool,
}

impl PathTemplate {
    pub(in crate::input) fn new(text: &str) -> Result<PathTemplate, String> {
        let template = Template::for_paths(text)?;
        if let Some(folder) = template.folder().filter(|folder| !Path::new(folder).is_dir()) {
            return Err(format!("there is no folder {folder}"));
        }
        Ok(PathTemplate { template, asked: false.into(), matched: false.into() })
    }

    fn try_file(&self, path: &Path, request: &Request<'_>) -> Found {
        match path.metadata() {
            Ok(file) if file.is_file() => {
                self.matched.store(true, Ordering::Relaxed);
                filed_under(request.line, load(&Place::File(path.to_owned()), &label(path))?)
            }
            Err(fault) if fault.kind() == std::io::ErrorKind::PermissionDenied => {
                Err(Miss::Failed(Problem::new(&label(path), fault)))
            }
            _ => Err(Miss::Missing),
        }
    }
}

impl Store for PathTemplate {
    fn find(&self, request: &Request<'_>) -> Found {
        self.asked.store(true, Ordering::Relaxed);
        let files = self.template.paths(request.line).flat_map(|path| {
            SUFFIXES.map(|suffix| {
                let mut name = path.clone().into_os_string();
                name.push(suffix);
                name
            })
        });
        first_found(files.map(|file| self.try_file(Path::new(&file), request)))
    }

    fn report(&self, coverage: &mut Coverage) {
        if self.asked.load(Ordering::Relaxed) && !self.matched.load(Ordering::Relaxed) {
            coverage.warnings.push(format!("no dumplog matches the template {}", self.template));
        }
    }
}
