//! Boards as SVG: a path for each colour, one for the borders, and labels where they fit.

use crate::failure::{Failure, printable};
use perfect_play::Cell;
use perfect_play::judge::{Fill, Paint, Picture};
use std::fmt::Write;
use std::path::Path;

/// Past this, no viewer would open the file.
const MOST_CELLS: usize = 2048 * 2048;
const MOST_LABELLED_CELLS: usize = 10_000;
const COLOURS: [(Fill, &str); 4] = [
    (Fill::White, "#ffffff"),
    (Fill::Black, "#222222"),
    (Fill::Red, "#ef7b6d"),
    (Fill::Blue, "#a9cdf2"),
];

pub fn save(path: &Path, picture: &Picture<'_>, title: &str) -> Result<(), Failure> {
    let cells = picture.rows * picture.columns;
    if cells > MOST_CELLS {
        return Err(Failure::Limit(format!(
            "{cells} cells is past the limit of {MOST_CELLS} for --svg"
        )));
    }
    std::fs::write(path, render(picture, title))
        .map_err(|error| Failure::Other(format!("{}: {error}", printable(path))))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn render(picture: &Picture<'_>, title: &str) -> String {
    let &Picture { rows, columns, .. } = picture;
    let (mut areas, mut borders, mut labels) =
        (COLOURS.map(|_| String::new()), format!("M0 0H{columns}V{rows}H0z"), String::new());
    let mut above: Vec<Paint> = Vec::new();
    for row in 0..rows {
        let cells: Vec<Paint> =
            (0..columns).map(|column| (picture.paint)(Cell { row, column })).collect();
        let mut column = 0;
        for run in cells.chunk_by(|a, b| a.fill == b.fill) {
            let _ = write!(areas[run[0].fill as usize], "M{column} {row}h{0}v1h-{0}z", run.len());
            column += run.len();
        }
        for (column, cell) in cells.iter().enumerate() {
            if column > 0 && cells[column - 1].group != cell.group {
                let _ = write!(borders, "M{column} {row}v1");
            }
            if above.get(column).is_some_and(|over| over.group != cell.group) {
                let _ = write!(borders, "M{column} {row}h1");
            }
            if rows * columns <= MOST_LABELLED_CELLS && cell.text.chars().all(char::is_alphanumeric)
            {
                let size = 1.3 / cell.text.chars().count().max(2) as f32;
                let _ = write!(
                    labels,
                    r#"<text x="{column}.5" y="{:.2}" font-size="{size:.2}">{}</text>"#,
                    row as f32 + 0.5 + 0.35 * size,
                    escaped(&cell.text)
                );
            }
        }
        above = cells;
    }
    let scale = (1200 / rows.max(columns)).clamp(if rows == 2 { 12 } else { 1 }, 40);
    let (width, height) = (columns + 1, rows + 1);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-0.5 -0.5 {width} {height}" width="{}" height="{}">"#,
        width * scale,
        height * scale
    );
    let _ = writeln!(svg, "\n<title>{}</title>", escaped(title));
    for (fill, colour) in COLOURS {
        let _ = writeln!(
            svg,
            r#"<path fill="{colour}" shape-rendering="crispEdges" d="{}"/>"#,
            areas[fill as usize]
        );
    }
    let _ = writeln!(
        svg,
        r##"<path fill="none" stroke="#222222" stroke-width="0.07" stroke-linecap="square" d="{borders}"/>"##
    );
    svg + &format!(
        "<g font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"#222222\">{labels}</g>\n</svg>\n"
    )
}
