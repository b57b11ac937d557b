//! The report's two plots, as SVG that takes its colours from the page.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::audit::{Game, Verdict};
use crate::score::{SANCTUM, depth_bonus, is_overflowed};

/// Scores run from 0 to over a billion, so the axis is logarithmic, with this many steps a decade.
const STEPS: f64 = 16.0;
const BARS_PER_DECADE: f64 = 6.0;
const TOP_DECADE: f64 = 10.0;
const DEEPEST: i64 = 55;

/// Stand-ins, each replaced by a CSS variable once the plot is drawn.
const INK: RGBColor = RGBColor(1, 1, 1);
const GRID: RGBColor = RGBColor(2, 2, 2);
const DOT: RGBColor = RGBColor(3, 3, 3);
const ALARM: RGBColor = RGBColor(4, 4, 4);
const VARIABLES: [(&str, &str); 4] =
    [("#010101", "ink"), ("#020202", "rule"), ("#030303", "accent"), ("#040404", "bad")];

type Drawn = Result<(), Box<dyn Error>>;

/// Games counted into cells, so that a plot's size does not grow with their number.
#[derive(Default)]
pub(super) struct Plots {
    /// Depth and score step.
    cells: BTreeMap<(i64, i64), u64>,
    flagged: BTreeSet<(i64, i64)>,
    ascensions: BTreeMap<i64, u32>,
    pub unplotted: u64,
}

fn decades(points: i64) -> f64 {
    (points.max(1) as f64).log10().min(TOP_DECADE)
}

fn power_label(decade: &f64) -> String {
    const LABELS: [&str; 12] =
        ["1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G", "100G"];
    let label = LABELS.get(*decade as usize).filter(|_| decade.fract() == 0.0);
    label.copied().unwrap_or_default().to_owned()
}

impl Plots {
    pub(super) fn add(&mut self, game: &Game<&str>) {
        let points =
            game.fields.points.filter(|&points| !is_overflowed(points) && game.ruleset.is_some());
        if let Some(points) = points.filter(|_| game.is_ascension() && game.excluded.is_none()) {
            *self.ascensions.entry((decades(points) * BARS_PER_DECADE) as i64).or_default() += 1;
        }
        let Some((points, depth)) = points.zip(game.figures.depth.or(game.fields.maxlvl)) else {
            self.unplotted += u64::from(game.verdict != Verdict::Unreadable);
            return;
        };
        // Rounded up, so that a game on the floor is never drawn under it.
        let cell = (depth.clamp(1, DEEPEST), (decades(points) * STEPS).ceil() as i64);
        if game.verdict.is_flagged() {
            self.flagged.insert((cell.0, (decades(points) * STEPS).floor() as i64));
        } else {
            *self.cells.entry(cell).or_default() += 1;
        }
    }

    pub(super) fn absorb(&mut self, later: Plots) {
        later
            .cells
            .into_iter()
            .for_each(|(cell, count)| *self.cells.entry(cell).or_default() += count);
        later
            .ascensions
            .into_iter()
            .for_each(|(bar, count)| *self.ascensions.entry(bar).or_default() += count);
        self.flagged.extend(later.flagged);
        self.unplotted += later.unplotted;
    }

    pub(super) fn score_against_depth(&self) -> String {
        svg(|area| {
            let highest =
                self.cells.keys().chain(&self.flagged).map(|&(_, step)| step).max().unwrap_or(0);
            let top = (highest as f64 / STEPS + 0.2).ceil().max(5.0);
            let mut chart = frame(area).build_cartesian_2d(0.0..DEEPEST as f64 + 1.0, 0.0..top)?;
            let mut mesh = chart.configure_mesh();
            style(&mut mesh).x_desc("deepest level").y_desc("points").y_labels(top as usize + 1);
            mesh.x_label_formatter(&|depth| format!("{depth:.0}"))
                .y_label_formatter(&power_label)
                .draw()?;
            let at = |&(depth, step): &(i64, i64)| (depth as f64, step as f64 / STEPS);
            let shade = |count: u64| (0.45 + (count as f64).log10() / 5.0).min(1.0);
            chart.draw_series(
                self.cells
                    .iter()
                    .map(|(cell, &count)| Circle::new(at(cell), 3, DOT.mix(shade(count)).filled())),
            )?;
            let floor = (1..=SANCTUM.max).map(|depth| (depth as f64, decades(depth_bonus(depth))));
            chart.draw_series(LineSeries::new(floor, INK.stroke_width(2)))?;
            chart.draw_series(
                self.flagged.iter().map(|cell| Cross::new(at(cell), 5, ALARM.stroke_width(3))),
            )?;
            Ok(())
        })
    }

    pub(super) fn ascension_scores(&self) -> Option<String> {
        let ((&first, _), (&last, _)) =
            self.ascensions.first_key_value().zip(self.ascensions.last_key_value())?;
        let edge = |bar: i64| bar as f64 / BARS_PER_DECADE;
        let (left, right) = (edge(first).floor().min(4.0), edge(last + 1).ceil().max(7.0));
        let tallest = self.ascensions.values().copied().max()?;
        Some(svg(|area| {
            let mut chart =
                frame(area).build_cartesian_2d(left..right, 0..tallest + tallest / 10 + 1)?;
            let mut mesh = chart.configure_mesh();
            style(&mut mesh)
                .x_desc("points")
                .y_desc("ascensions")
                .x_labels((right - left) as usize + 1);
            mesh.x_label_formatter(&power_label).draw()?;
            let bars = self
                .ascensions
                .iter()
                .map(|(&bar, &count)| [(edge(bar) + 0.01, 0), (edge(bar + 1) - 0.01, count)]);
            chart.draw_series(bars.map(|corners| Rectangle::new(corners, DOT.filled())))?;
            Ok(())
        }))
    }
}

fn frame<'a, 'b>(
    area: &'a DrawingArea<SVGBackend<'b>, Shift>,
) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).margin_right(24).x_label_area_size(48).y_label_area_size(72);
    builder
}

type Mesh<'a, 'b, 'c, X, Y> = plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'c>>;

fn style<'m, 'a, 'b, 'c, X: Ranged, Y: Ranged>(
    mesh: &'m mut Mesh<'a, 'b, 'c, X, Y>,
) -> &'m mut Mesh<'a, 'b, 'c, X, Y> {
    let font = ("sans-serif", 20).into_font().color(&INK);
    // Plotters loops forever when asked for no light lines; one lies under each bold line.
    mesh.max_light_lines(1)
        .bold_line_style(GRID)
        .light_line_style(GRID)
        .axis_style(INK)
        .label_style(font.clone())
        .axis_desc_style(font)
}

fn svg(draw: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (560, 380)).into_drawing_area();
    let drawn = draw(&area).and_then(|()| Ok(area.present()?));
    drop(area);
    if drawn.is_err() {
        return String::new();
    }
    // Inline SVG needs no namespace, and a page that names no other site is easier to trust.
    let text = text.replace(" xmlns=\"http://www.w3.org/2000/svg\"", "");
    VARIABLES
        .iter()
        .fold(text, |text, (colour, name)| text.replace(colour, &format!("var(--{name})")))
}
