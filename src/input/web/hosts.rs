//! Keeps the load on each host light. These are volunteers' servers.

use std::io;
use std::num::NonZeroU32;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use foldhash::HashMap;

use crate::input::{Progress, TICK, lock};

const MOST_CONNECTIONS: usize = 2;
/// The longest `Retry-After` that a run waits for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// After this many files in a row have failed, a host is asked for no dumplog for a while.
const MOST_FAILURES: u32 = 5;
const REST: Duration = Duration::from_secs(300);

pub(super) struct Hosts {
    gap: Duration,
    hosts: Mutex<HashMap<String, Host>>,
    freed: Condvar,
}

#[derive(Default)]
struct Host {
    connections: usize,
    /// When the next request may start.
    next: Option<Instant>,
    failures: u32,
    last_failure: Option<Instant>,
}

/// One of a host's connections, until it is dropped.
pub(super) struct Permit<'a> {
    hosts: &'a Hosts,
    host: &'a str,
}

impl Hosts {
    pub(super) fn new(rate: NonZeroU32) -> Hosts {
        let gap = Duration::from_secs(1) / rate.get();
        Hosts { gap, hosts: Mutex::default(), freed: Condvar::new() }
    }

    /// Waits until a request may start. Fails if the host has asked for too long a pause.
    pub(super) fn admit<'a>(
        &'a self,
        name: &'a str,
        progress: &Progress,
    ) -> io::Result<Permit<'a>> {
        let mut hosts = lock(&self.hosts);
        loop {
            progress.check()?;
            let (host, now) = (hosts.entry(name.to_owned()).or_default(), Instant::now());
            let wait = host.next.map_or(Duration::ZERO, |next| next.saturating_duration_since(now));
            if wait > LONGEST_WAIT {
                return Err(io::Error::other("the server asks for a pause of over two minutes"));
            }
            if wait.is_zero() && host.connections < MOST_CONNECTIONS {
                (host.connections, host.next) = (host.connections + 1, Some(now + self.gap));
                return Ok(Permit { hosts: self, host: name });
            }
            let wait = if wait.is_zero() { TICK } else { wait.min(TICK) };
            hosts = self.freed.wait_timeout(hosts, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Lets no request to the host start for this long.
    pub(super) fn pause(&self, name: &str, pause: Duration) {
        const DAY: Duration = Duration::from_secs(24 * 3600);
        self.with(name, |host| host.next = host.next.max(Some(Instant::now() + pause.min(DAY))));
    }

    /// Records whether a file came, or failed on every try.
    pub(super) fn record(&self, name: &str, has_failed: bool) {
        self.with(name, |host| {
            host.failures = if has_failed { host.failures + 1 } else { 0 };
            host.last_failure = has_failed.then(Instant::now);
        });
    }

    pub(super) fn is_down(&self, name: &str) -> bool {
        self.with(name, |host| {
            host.failures >= MOST_FAILURES
                && host.last_failure.is_some_and(|at| at.elapsed() < REST)
        })
    }

    fn with<T>(&self, name: &str, work: impl FnOnce(&mut Host) -> T) -> T {
        work(lock(&self.hosts).entry(name.to_owned()).or_default())
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.hosts.with(self.host, |host| host.connections -= 1);
        self.hosts.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_third_connection_waits_for_a_free_one() {
        let hosts = Hosts::new(NonZeroU32::MAX);
        let most = Mutex::new(0);
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| {
                    let _permit = hosts.admit("host", &Progress::default()).unwrap();
                    std::thread::sleep(Duration::from_millis(20));
                    let mut most = lock(&most);
                    *most = hosts.with("host", |host| host.connections).max(*most);
                });
            }
        });
        assert!((1..=2).contains(&*lock(&most)));
    }

    #[test]
    fn a_request_puts_off_the_next_by_the_rate() {
        let (hosts, before) = (Hosts::new(NonZeroU32::new(4).unwrap()), Instant::now());
        hosts.admit("host", &Progress::default()).unwrap();
        assert!(hosts.with("host", |host| host.next) >= Some(before + Duration::from_millis(250)));
    }

    #[test]
    fn a_host_is_down_after_five_failures_in_a_row() {
        let hosts = Hosts::new(NonZeroU32::MAX);
        let after = |has_failed| {
            hosts.record("host", has_failed);
            hosts.is_down("host")
        };
        let states = [true, false, true, true, true, true, true].map(after);
        assert_eq!(states, [false, false, false, false, false, false, true]);
    }
}
