//! What a win's conducts are worth.

use crate::text::wording::commas;

/// By their bit in `conduct`. Bit 15 is unused, and those after these score nothing.
#[rustfmt::skip]
pub(super) const NAMES: [&str; 22] = [
    "foodless", "vegan", "vegetarian", "atheist", "weaponless", "pacifist", "illiterate", "polyless",
    "polyselfless", "wishless", "artiwishless", "genocideless", "elberethless", "puddingless",
    "blameless", "", "sokoban", "armourless", "jewelleryless", "hornless", "containerless", "toolless",
];

#[derive(Debug)]
pub(in crate::score) struct Conducts {
    /// By bit.
    pub(super) each: &'static [i64],
    /// Sets of bits that are worth more together.
    pub(super) sets: &'static [(&'static [usize], i64)],
    pub(super) for_all: i64,
}

pub(in crate::score) static CONDUCTS: Conducts = Conducts {
    each: &[
        3000, 2000, 1000, 5000, 3000, 8000, 6000, 1000, 500, 1500, 500, 1500, 1000, 500, 500, 0,
        400, 4000, 2000, 2000, 2000, 1000,
    ],
    sets: &[
        (&[7, 9], 3000),
        (&[0, 3], 3500),
        (&[0, 3, 8], 500),
        (&[0, 3, 18], 500),
        (&[5, 6], 5000),
        (&[0, 5, 6], 1000),
        (&[3, 17], 3000),
    ],
    for_all: 5000,
};

/// Until September 2015.
pub(in crate::score) static FIRST_CONDUCTS: Conducts = Conducts {
    each: &[
        4000, 2000, 2000, 6000, 3000, 10_000, 7000, 2000, 500, 2000, 2000, 2000, 1000, 1000, 2000,
        0, 500,
    ],
    sets: &[(&[6, 12], 2000), (&[7, 9], 4000), (&[0, 3], 6000), (&[5, 6], 8000)],
    for_all: 8000,
};

impl Conducts {
    /// The bit and the points of each conduct among these that scores.
    fn scoring(&self, kept: u64) -> impl Iterator<Item = (usize, i64)> {
        let all = self.each.iter().copied().enumerate();
        all.filter(move |&(bit, points)| points > 0 && kept >> bit & 1 != 0)
    }

    pub(super) fn mask(&self) -> u64 {
        self.scoring(u64::MAX).map(|(bit, _)| 1 << bit).sum()
    }

    pub(super) fn count(&self, kept: u64) -> i64 {
        self.scoring(kept).count() as i64
    }

    fn for_sets(&self, kept: u64) -> i64 {
        let whole =
            self.sets.iter().filter(|(bits, _)| bits.iter().all(|bit| kept >> bit & 1 != 0));
        whole.map(|(_, points)| points).sum()
    }

    fn for_number(&self, kept: u64) -> i64 {
        let count = self.count(kept);
        let for_all = if count == self.count(u64::MAX) { self.for_all } else { 0 };
        1000 * (count + (count - 10).max(0)) + for_all
    }

    pub(super) fn bonus(&self, kept: u64) -> i64 {
        let each: i64 = self.scoring(kept).map(|(_, points)| points).sum();
        each + self.for_sets(kept) + self.for_number(kept)
    }

    pub(super) fn arithmetic(&self, kept: u64) -> String {
        let more = [("for sets", self.for_sets(kept)), ("for their number", self.for_number(kept))];
        let all = self.scoring(kept).map(|(bit, points)| (NAMES[bit], points)).chain(more);
        let parts: Vec<String> = all
            .filter(|part| part.1 > 0)
            .map(|(name, points)| format!("{} {name}", commas(points)))
            .collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(" + ") }
    }
}
