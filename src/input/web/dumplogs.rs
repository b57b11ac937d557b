//! Dumplogs at URLs that follow templates.

use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use super::client::{Ask, Fault, Limits};
use super::{Web, cache};
use crate::audit::Caching;
use crate::audit::Source;
use crate::game::Line;
use crate::input::open::unpack;
use crate::input::place::Place;
use crate::input::sniff::{Content, sniff};
use crate::input::stores::{Found, Miss, Request, Store, filed_under, first_found, load};
use crate::input::{Coverage, DUMPLOG_LIMIT, Problem};
use crate::parse::Damage;
use crate::settings::{Address, Template};
use crate::text::wording::counted;

const LIMITS: Limits =
    Limits { bytes: DUMPLOG_LIMIT as u64, bytes_in_words: "16 MiB", patience: 6 };

pub(super) struct Dumplogs {
    web: Web,
    templates: Vec<Template>,
    /// How many games called for a download, and found no file at all.
    missing: AtomicU64,
    /// How many games got a cached dumplog that their server no longer gives.
    gone: AtomicU64,
    matched: AtomicBool,
}

impl Dumplogs {
    pub(super) fn new(web: Web, templates: Vec<Template>) -> Dumplogs {
        Dumplogs { web, templates, missing: 0.into(), gone: 0.into(), matched: false.into() }
    }

    /// The cache's copy, and whether it stands in for a download.
    fn cached(&self, address: &Address, line: &Line<&str>) -> Option<(Arc<Source>, bool)> {
        let path = self.web.cache.dumplog(address).ok()?;
        let fetched = path.metadata().and_then(|file| file.modified()).ok()?;
        // A recovered game ends again, and overwrites its dumplog.
        let is_stale = ended(line).is_some_and(|end| fetched < end && end <= SystemTime::now());
        let will_do = match self.web.caching {
            Caching::Offline => true,
            Caching::Refresh => false,
            _ => !is_stale,
        };
        Some((load(&Place::File(path), &address.to_string()).ok()?, will_do))
    }

    fn download(&self, address: &Address) -> Found {
        let url = &address.to_string();
        let failed = |cause: &dyn ToString| Miss::Failed(Problem::new(url, cause.to_string()));
        let path = self.web.cache.dumplog(address).map_err(|fault| failed(&fault))?;
        if self.web.client.is_down(address) {
            return Err(failed(&"it was not asked for, since its server keeps failing"));
        }
        let is_refresh = self.web.caching == Caching::Refresh;
        let ask = Ask { limits: &LIMITS, start: 0, unless: None, may_compress: true, is_refresh };
        let fetched = self.web.client.get(address, &ask, |answer| {
            let (mut body, is_framed) = (Vec::new(), answer.is_framed());
            let body = answer.save(&mut body, |_| {}).map(|_| Arc::<[u8]>::from(body))?;
            match unpack(Box::new(Cursor::new(Arc::clone(&body)))).and_then(sniff) {
                Ok(Content::Empty | Content::Dumplog(Err(Damage::NoClosing(_)))) if !is_framed => {
                    Err(Fault::Passing(
                        "the download was cut off before the final lines".to_owned(),
                    ))
                }
                content => Ok((body, content)),
            }
        });
        let (body, content) = match fetched {
            Err(Fault::Absent(_)) => return Err(Miss::Missing),
            fetched => fetched.map_err(|fault| failed(&fault))?,
        };
        // Only a whole dumplog is kept, since the game may be writing it now.
        match content.map_err(|fault| failed(&fault))? {
            Content::Dumplog(Ok(dumplog)) => {
                keep(&path, &body).map_err(|fault| failed(&cache::explain(&path, &fault)))?;
                Ok(Arc::new(Source { path: url.to_owned(), dumplog: *dumplog }))
            }
            Content::Dumplog(Err(damage)) => Err(Miss::Unusable(Problem::new(url, damage))),
            Content::Empty => Err(Miss::Unusable(Problem::new(url, "it is empty"))),
            _ => {
                Err(failed(&"the server sent something that is no dumplog, such as an error page"))
            }
        }
    }

    /// The cache is searched for every template before the first is asked for.
    fn search(&self, request: &Request<'_>) -> Found {
        let Request { line, may_download, .. } = *request;
        let mut addresses: Vec<Address> =
            self.templates.iter().filter_map(|template| template.address(line)).collect();
        addresses.dedup();
        let (mut miss, mut wanted, mut old_copies) = (Miss::Missing, Vec::new(), Vec::new());
        for address in addresses {
            match self.cached(&address, line) {
                Some((source, true)) => match filed_under(line, source) {
                    Ok(source) => return Ok(source),
                    Err(other) => miss = miss.or(other),
                },
                old => {
                    old_copies.extend(old.map(|(source, _)| source));
                    wanted.push(address);
                }
            }
        }
        // What an earlier run has seen must not be lost to a refresh.
        if !may_download && !wanted.is_empty() && old_copies.is_empty() {
            return Err(miss.or(Miss::Spared));
        }
        let asked = wanted.iter().filter(|_| self.web.caching != Caching::Offline);
        let downloads = asked.map(|address| filed_under(line, self.download(address)?));
        match first_found(downloads) {
            // Nor to a server that has moved its old dumplogs.
            Err(later @ (Miss::Missing | Miss::Unusable(_))) => {
                first_found(old_copies.into_iter().map(|source| filed_under(line, source)))
                    .inspect(|_| _ = self.gone.fetch_add(1, Ordering::Relaxed))
                    .map_err(|old| miss.or(later).or(old))
            }
            found => found.map_err(|later| miss.or(later)),
        }
    }
}

impl Store for Dumplogs {
    fn find(&self, request: &Request<'_>) -> Found {
        let found = self.search(request);
        self.web.progress.dumplogs.advance(request.may_download.into());
        match found {
            Err(Miss::Missing) => {
                self.missing.fetch_add(request.may_download.into(), Ordering::Relaxed);
            }
            Err(Miss::Spared) => {}
            _ => self.matched.store(true, Ordering::Relaxed),
        }
        found
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn report(&self, coverage: &mut Coverage) {
        let missing = self.missing.load(Ordering::Relaxed);
        let templates: Vec<String> = self.templates.iter().map(Template::to_string).collect();
        let templates = templates.join(" or ");
        if let gone @ 1.. = self.gone.load(Ordering::Relaxed) {
            let games = counted(gone, "game");
            let note = format!(
                "{templates} no longer gives the dumplog of {games}: the cached copy is used"
            );
            coverage.notes.push(note);
        }
        if missing > 0 && self.web.caching == Caching::Offline {
            let games = counted(missing, "game");
            coverage.notes.push(format!("--offline: the cache has no {templates} for {games}"));
        } else if missing > 0 && !self.matched.load(Ordering::Relaxed) {
            coverage.warnings.push(format!("no dumplog matches the template {templates}"));
        }
    }
}

fn ended(line: &Line<&str>) -> Option<SystemTime> {
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(line.endtime?.try_into().ok()?))
}

/// By a rename, so that no run ever sees a part.
fn keep(path: &Path, body: &[u8]) -> io::Result<()> {
    let mut part = tempfile::NamedTempFile::new_in(cache::make_room(path)?)?;
    part.write_all(body)?;
    part.persist(path).map(drop).map_err(|fault| fault.error)
}
