//! Version numbers, which choose among one game's rulebooks.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Release([u16; 3]);

impl Release {
    /// Reads a version such as `0.9.3`, `UNH-6.0.15` or `0.0.8E0F2`.
    pub(crate) fn of(version: &str) -> Option<Release> {
        let mut parts = version.trim_start_matches(|c: char| !c.is_ascii_digit()).split(['.']);
        let mut number = || parts.next()?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        Some(Release([number()?, number()?, number().unwrap_or(0)]))
    }
}

impl Display for Release {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Release([major, minor, patch]) = self;
        write!(f, "{major}.{minor}.{patch}")
    }
}

/// The first release that a rulebook holds for, and the last.
#[derive(Debug)]
pub(crate) struct Releases(pub RangeInclusive<Release>);

impl Releases {
    pub(super) const ALL: Releases = Releases::new([0; 3], [u16::MAX; 3]);

    pub(super) const fn new(first: [u16; 3], last: [u16; 3]) -> Releases {
        Releases(Release(first)..=Release(last))
    }

    pub(super) const fn only(release: [u16; 3]) -> Releases {
        Releases::new(release, release)
    }
}
