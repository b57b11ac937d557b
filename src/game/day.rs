use chrono::Datelike;

/// A date as the xlogfile writes one: YYYYMMDD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(pub i64);

/// The days from the first to the last, both included.
pub(crate) type Days = std::ops::RangeInclusive<Day>;

impl Day {
    pub(crate) const FIRST: Day = Day(i64::MIN);
    pub(crate) const LAST: Day = Day(i64::MAX);
}

impl std::fmt::Display for Day {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}

/// A date as the xlogfile writes one.
pub(crate) fn day_number(date: impl Datelike) -> i64 {
    i64::from(date.year()) * 10_000 + i64::from(date.month() * 100 + date.day())
}
