//! A cloud of dots, with names on the marked games.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use plotters::prelude::*;

use super::Marked;
use super::axes::{self, Axis, INK, MARGIN, SIZE};
use crate::audit::Game;
use crate::report::html::cut;
use crate::text::wording::counted;

/// More names than this show only on hover.
const NAMES_SHOWN: usize = 8;
const LONGEST_NAME: usize = 24;
/// The room that a letter takes, in pixels.
const LETTER: (i32, i32) = (8, 15);

type Cell = (i64, i64);

/// How many games lie in each cell, NetHack's apart from the variants'.
#[derive(Default)]
pub(super) struct Cloud(BTreeMap<(bool, Cell), u64>);

impl Cloud {
    pub(super) fn add(&mut self, is_variant: bool, cell: Cell) {
        *self.0.entry((is_variant, cell)).or_default() += 1;
    }

    pub(super) fn absorb(&mut self, later: Cloud) {
        later.0.into_iter().for_each(|(cell, count)| *self.0.entry(cell).or_default() += count);
    }

    /// Whether it has games of NetHack, and of variants.
    pub(super) fn kinds(&self) -> (bool, bool) {
        (self.0.keys().any(|key| !key.0), self.0.keys().any(|key| key.0))
    }

    /// The lower left and the upper right.
    pub(super) fn corners(&self) -> Option<(Cell, Cell)> {
        self.0.keys().map(|&(_, cell)| (cell, cell)).reduce(|(low, high), ((x, y), _)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        })
    }
}

pub(super) struct Scatter {
    pub across: Axis,
    pub up: Axis,
    /// A cell's size, in the axes' units.
    pub cell: (f64, f64),
    pub line: Vec<(f64, f64)>,
    pub place: fn(&Game) -> Option<(f64, f64)>,
}

/// What plotters cannot draw: links, tooltips, and thousands of dots in a few bytes each.
#[derive(Default, Template)]
#[template(path = "marks.html")]
struct Overlay<'a> {
    /// By whether they are variants', and by the number of digits in their count.
    dots: BTreeMap<(bool, u32), Vec<(i32, i32)>>,
    marks: Vec<Mark<'a>>,
}

struct Mark<'a> {
    x: i32,
    y: i32,
    anchor: &'a str,
    /// The verdict, or `unusual`.
    kind: &'static str,
    name: String,
    points: String,
    is_named: bool,
    /// Whether its name stands to its left.
    is_flipped: bool,
}

impl Scatter {
    /// The earlier of `marked` get their names first.
    pub(super) fn draw(self, cloud: &Cloud, marked: &[Marked<'_>]) -> Option<String> {
        axes::chart(&self.across, &self.up, |chart| {
            chart.draw_series(LineSeries::new(self.line, INK.stroke_width(2))).ok()?;
            let (mut overlay, mut taken) = (Overlay::default(), BTreeSet::new());
            for (&(is_variant, (x, y)), count) in &cloud.0 {
                let at = chart.backend_coord(&(x as f64 * self.cell.0, y as f64 * self.cell.1));
                overlay.dots.entry((is_variant, count.ilog10().min(3))).or_default().push(at);
            }
            for (game, anchor) in marked {
                let at = (self.place)(game).map(|at| chart.backend_coord(&at));
                if let Some(at) = at.filter(|_| taken.insert((&game.source, game.line))) {
                    overlay.mark(game, anchor, at);
                }
            }
            Some(overlay.to_string())
        })
    }
}

impl<'a> Overlay<'a> {
    fn mark(&mut self, game: &Game, anchor: &'a str, (x, y): (i32, i32)) {
        let mut mark = Mark {
            x,
            y,
            anchor,
            kind: if game.verdict.is_flagged() { game.verdict.into() } else { "unusual" },
            name: cut(game.fields.name.as_deref().unwrap_or("(no name)"), LONGEST_NAME),
            points: counted(game.fields.points.unwrap_or(0), "point"),
            is_named: false,
            is_flipped: true,
        };
        let named: Vec<&Mark<'_>> = self.marks.iter().filter(|other| other.is_named).collect();
        // High scores have the fewest dots to their left.
        for is_flipped in [true, false] {
            mark.is_flipped = is_flipped;
            mark.is_named = named.len() < NAMES_SHOWN
                && mark.fits()
                && named.iter().all(|other| mark.clears(other));
            if mark.is_named {
                return self.marks.push(mark);
            }
        }
        mark.is_flipped = !mark.fits();
        self.marks.push(mark);
    }
}

impl Mark<'_> {
    /// Where the dot and its name begin.
    fn left(&self) -> i32 {
        self.x - if self.is_flipped { self.width() } else { 0 }
    }

    fn fits(&self) -> bool {
        self.left() >= MARGIN as i32 && self.left() + self.width() <= SIZE.0 as i32
    }

    fn width(&self) -> i32 {
        (self.name.chars().count() as i32 + 2) * LETTER.0
    }

    fn clears(&self, other: &Mark<'_>) -> bool {
        (self.y - other.y).abs() >= LETTER.1
            || self.left() > other.left() + other.width()
            || other.left() > self.left() + self.width()
    }
}
