//! The frame that every plot is drawn in.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::text::wording::commas;

/// About a phone's width, so that the labels are not scaled down there.
pub(super) const SIZE: (u32, u32) = (340, 300);
/// The room for the upright axis' labels.
pub(super) const MARGIN: u32 = 64;

/// Stand-ins, each replaced by a CSS variable once the plot is drawn.
pub(super) const INK: RGBColor = RGBColor(1, 1, 1);
const GRID: RGBColor = RGBColor(2, 2, 2);
pub(super) const BARS: RGBColor = RGBColor(3, 3, 3);
const VARIABLES: [(&str, &str); 3] =
    [("#010101", "faint"), ("#020202", "rule"), ("#030303", "accent")];

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) struct Axis {
    title: &'static str,
    range: Range<f64>,
    most_labels: usize,
    label: fn(&f64) -> String,
}

impl Axis {
    /// Whole numbers from 0.
    pub(super) fn plain(title: &'static str, end: f64) -> Axis {
        let most_labels = (end as usize + 1).min(8);
        Axis { title, range: 0.0..end, most_labels, label: |value| commas(*value as i64) }
    }

    /// Powers of ten, between two exponents.
    pub(super) fn powers(title: &'static str, start: f64, end: f64) -> Axis {
        let range = start.floor()..end.ceil();
        let most_labels = ((range.end - range.start) as usize + 1).min(6);
        Axis { title, most_labels, range, label: power }
    }
}

fn power(decade: &f64) -> String {
    const LABELS: [&str; 12] =
        ["1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G", "100G"];
    let label = LABELS.get(*decade as usize).filter(|_| decade.fract() == 0.0);
    label.copied().unwrap_or_default().to_owned()
}

/// An `svg` element. `draw` returns any markup to lay over what it drew.
pub(super) fn chart(
    across: &Axis,
    up: &Axis,
    draw: impl FnOnce(&mut Chart<'_, '_>) -> Option<String>,
) -> Option<String> {
    let mut svg = String::new();
    let overlay = {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        let mut frame = ChartBuilder::on(&area);
        frame.margin_top(12).margin_right(20).x_label_area_size(46).y_label_area_size(MARGIN);
        let mut chart = frame.build_cartesian_2d(across.range.clone(), up.range.clone()).ok()?;
        let font = ("sans-serif", 18).into_font().color(&INK);
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(across.title).x_labels(across.most_labels).x_label_formatter(&across.label);
        mesh.y_desc(up.title).y_labels(up.most_labels).y_label_formatter(&up.label);
        // Plotters loops forever when asked for no light lines; one lies under each bold line.
        mesh.max_light_lines(1).bold_line_style(GRID).light_line_style(GRID).axis_style(GRID);
        mesh.label_style(font.clone()).axis_desc_style(font).draw().ok()?;
        let overlay = draw(&mut chart)?;
        area.present().ok()?;
        overlay
    };
    // Inline SVG needs no namespace, and a page that names no other site is easier to trust.
    let svg = svg.replace(" xmlns=\"http://www.w3.org/2000/svg\"", "");
    let svg = (VARIABLES.iter())
        .fold(svg, |svg, (colour, name)| svg.replace(colour, &format!("var(--{name})")));
    Some(svg.replace("</svg>", &format!("{overlay}</svg>")))
}
