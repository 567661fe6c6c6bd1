//! The SVG charts.

use crate::results::{Results, duration, ratio};
use crate::targets::TARGETS;
use perfect_play::judge::Judge;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::error::Error;
use std::path::Path;

/// Told apart with any common colour blindness. The last is the default variant's.
const COLOURS: [RGBColor; 5] = [
    RGBColor(110, 110, 110),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 114, 178),
];
const FONT: (&str, i32) = ("sans-serif", 16);

/// Time against size on the first workload, with a line for each variant.
pub fn scaling(path: &Path, judge: &dyn Judge, results: &Results) -> Result<(), Box<dyn Error>> {
    let about = judge.about();
    let line = |variant: &str| {
        let start = format!("{}/{}/{variant}/", about.name, about.workloads[0].name);
        let mut points: Vec<(f64, f64)> = results
            .iter()
            .filter_map(|(id, time)| Some((id.strip_prefix(&start)?.parse().ok()?, time.0)))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    };
    let lines: Vec<_> =
        judge.variants().iter().map(|variant| (variant.name, line(variant.name))).collect();
    let span = |coordinate: fn(&(f64, f64)) -> f64, margin: f64| {
        let values = || lines.iter().flat_map(|(_, points)| points).map(coordinate);
        values().reduce(f64::min).unwrap_or(1.0) / margin
            ..values().reduce(f64::max).unwrap_or(1.0) * margin
    };
    let area = SVGBackend::new(path, (800, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(
            format!("{}, {} workload", about.name, about.workloads[0].name),
            ("sans-serif", 20),
        )
        .margin(14)
        .margin_right(150)
        .x_label_area_size(46)
        .y_label_area_size(76)
        .build_cartesian_2d(
            span(|point| point.0, 1.3).log_scale(),
            span(|point| point.1, 3.0).log_scale(),
        )?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_desc(about.size_is)
        .x_labels(8)
        .label_style(FONT)
        .x_label_formatter(&|size| format!("{size:.0}"))
        .y_label_formatter(&|seconds| {
            duration(seconds * 1.000_001).replace(".00", "").replace(".0", "")
        })
        .draw()?;
    for (index, (name, points)) in lines.iter().enumerate() {
        let colour = COLOURS[if index + 1 == lines.len() {
            COLOURS.len() - 1
        } else {
            index % (COLOURS.len() - 1)
        }];
        chart.draw_series(
            LineSeries::new(points.iter().copied(), colour.filled().stroke_width(2)).point_size(3),
        )?;
        // The legend stands in the margin, where it hides no line.
        let height = 56 + 24 * index as i32;
        area.draw(&PathElement::new([(662, height), (682, height)], colour.stroke_width(3)))?;
        area.draw_text(
            name,
            &TextStyle::from(FONT).pos(Pos::new(HPos::Left, VPos::Center)),
            (690, height),
        )?;
    }
    Ok(area.present()?)
}

/// A bar for each headline's speed-up over its peer.
pub fn speed_ups(path: &Path, results: &Results) -> Result<(), Box<dyn Error>> {
    const LABELS: i32 = 330;
    const ROW: i32 = 44;
    let headlines = TARGETS.iter().filter(|target| target.is_headline);
    let bars: Vec<_> = headlines
        .filter_map(|target| target.times(results).map(|(ours, theirs)| (target, theirs / ours)))
        .collect();
    let longest = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    let area =
        SVGBackend::new(path, (800, (ROW * bars.len() as i32 + 56) as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let text = |size: i32, colour: &'static RGBColor, side: HPos| {
        TextStyle::from(("sans-serif", size)).color(colour).pos(Pos::new(side, VPos::Center))
    };
    area.draw_text(
        "Speed-up over the best peer, on one thread",
        &text(22, &BLACK, HPos::Center),
        (400, 24),
    )?;
    for (index, (target, times)) in bars.into_iter().enumerate() {
        let (middle, end) = (70 + ROW * index as i32, LABELS + (390.0 * times / longest) as i32);
        area.draw_text(target.work, &text(18, &BLACK, HPos::Right), (LABELS - 12, middle - 8))?;
        area.draw_text(
            target.beside,
            &text(15, &COLOURS[0], HPos::Right),
            (LABELS - 12, middle + 9),
        )?;
        area.draw(&Rectangle::new(
            [(LABELS, middle - 13), (end, middle + 13)],
            COLOURS[4].filled(),
        ))?;
        area.draw_text(&ratio(times), &text(18, &BLACK, HPos::Left), (end + 8, middle))?;
    }
    Ok(area.present()?)
}
