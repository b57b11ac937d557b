//! What a game's rules allow a line to say, the score aside.

/// The rules that a line alone can be held against.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// No win is thought to be shorter.
    pub fewest_turns: i64,
    /// What each role and each race goes with. One that is not listed goes with anything.
    pub starts: &'static [Start],
    /// Whether whatever breaks a diet also breaks the stricter ones. Blood leaves a fast unbroken.
    pub diets_nest: bool,
    /// Whether the only way to win leads through the invocation to the Astral Plane.
    pub one_way_to_win: bool,
}

impl Play {
    /// Every fork ends a win on the Planes, with the hero alive.
    pub(crate) const INHERITED: Play =
        Play { fewest_turns: 1000, starts: &[], diets_nest: false, one_way_to_win: false };
}

/// A role or a race, and the races, genders and alignments that it can start with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub code: [u8; 3],
    allowed: u16,
}

const RACES: u16 = 0x3f;
const GENDERS: u16 = 0x3 << 6;
const ALIGNMENTS: u16 = 0x7 << 8;

/// 0 for a code that is not known.
const fn bit(code: [u8; 3]) -> u16 {
    match &code {
        b"Hum" => 1,
        b"Elf" => 1 << 1,
        b"Dwa" => 1 << 2,
        b"Gno" => 1 << 3,
        b"Orc" => 1 << 4,
        b"Vam" => 1 << 5,
        b"Mal" => 1 << 6,
        b"Fem" => 1 << 7,
        b"Law" => 1 << 8,
        b"Neu" => 1 << 9,
        b"Cha" => 1 << 10,
        _ => 0,
    }
}

impl Start {
    /// Reads a row such as `Val: Hum Dwa Fem Law Neu`. A kind that it leaves out is free.
    pub(crate) const fn of(row: &str) -> Start {
        let row = row.as_bytes();
        let (mut allowed, mut at) = (0, "Val: ".len());
        while at < row.len() {
            allowed |= bit([row[at], row[at + 1], row[at + 2]]);
            at += "Hum ".len();
        }
        let (kinds, mut index) = ([RACES, GENDERS, ALIGNMENTS], 0);
        while index < kinds.len() {
            if allowed & kinds[index] == 0 {
                allowed |= kinds[index];
            }
            index += 1;
        }
        Start { code: [row[0], row[1], row[2]], allowed }
    }

    #[inline]
    pub(crate) fn excludes(&self, code: [u8; 3]) -> bool {
        bit(code) & !self.allowed != 0
    }
}
