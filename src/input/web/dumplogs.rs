//! Dumplogs at URLs that follow templates.

use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use super::client::{Fault, Limits};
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
use crate::settings::Template;
use crate::text::wording::counted;

const LIMITS: Limits =
    Limits { bytes: DUMPLOG_LIMIT as u64, bytes_in_words: "16 MiB", patience: 6 };

pub(super) struct Dumplogs {
    web: Web,
    templates: Vec<Template>,
    /// How many games called for a download, and found no file at all.
    missing: AtomicU64,
    matched: AtomicBool,
}

impl Dumplogs {
    pub(super) fn new(web: Web, templates: Vec<Template>) -> Dumplogs {
        Dumplogs { web, templates, missing: 0.into(), matched: false.into() }
    }

    fn cached(&self, url: &str, line: &Line<&str>) -> Option<Arc<Source>> {
        let path = self.web.cache.dumplog(url).ok()?;
        let fetched = path.metadata().and_then(|file| file.modified()).ok()?;
        // A recovered game ends again, and overwrites its dumplog.
        let is_stale = ended(line).is_some_and(|end| fetched < end && end <= SystemTime::now());
        if is_stale && self.web.caching != Caching::Offline {
            return None;
        }
        load(&Place::File(path), url).ok()
    }

    fn download(&self, url: &str) -> Found {
        let failed = |cause: &dyn ToString| Miss::Failed(Problem::new(url, cause.to_string()));
        let path = self.web.cache.dumplog(url).map_err(|fault| failed(&fault))?;
        if self.web.client.is_down(url) {
            return Err(failed(&"it was not asked for, since its server keeps failing"));
        }
        let fetched = self.web.client.get(url, 0, &LIMITS, |answer| {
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
            Err(Fault::Absent(_)) => {
                let _ = std::fs::remove_file(path);
                return Err(Miss::Missing);
            }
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
        let mut urls: Vec<String> =
            self.templates.iter().filter_map(|template| template.url(line)).collect();
        urls.dedup();
        let (mut miss, mut uncached) = (Miss::Missing, Vec::new());
        for url in urls {
            let cached = (self.web.caching != Caching::Refresh).then(|| self.cached(&url, line));
            match cached.flatten().map(|source| filed_under(line, source)) {
                Some(Ok(source)) => return Ok(source),
                Some(Err(other)) => miss = miss.or(other),
                None => uncached.push(url),
            }
        }
        // What an earlier run has seen must not be lost to a refresh.
        let was_cached = |url: &String| self.web.cache.dumplog(url).is_ok_and(|path| path.exists());
        if !may_download && !uncached.is_empty() && !uncached.iter().any(was_cached) {
            return Err(miss.or(Miss::Spared));
        }
        let asked = uncached.iter().filter(|_| self.web.caching != Caching::Offline);
        let downloads = asked.map(|url| filed_under(line, self.download(url)?));
        first_found(downloads).map_err(|later| miss.or(later))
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
    let make = |part: &Path| std::fs::File::create_new(part);
    let mut part = tempfile::Builder::new().make_in(cache::make_room(path)?, make)?;
    part.write_all(body)?;
    part.persist(path).map(drop).map_err(|fault| fault.error)
}
