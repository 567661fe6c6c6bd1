//! Small boards on a terminal.

use anstyle::{AnsiColor, Style};
use perfect_play::Cell;
use perfect_play::judge::{Fill, Picture};
use std::io::{self, Write};

const WIDEST: usize = 110;
const TALLEST: usize = 50;

/// Draws `picture` if it is small. Without colour, a `*` marks the red cells.
pub fn draw(picture: &Picture<'_>, out: &mut impl Write) -> io::Result<()> {
    if picture.rows > TALLEST || picture.columns > WIDEST {
        return Ok(());
    }
    let cells: Vec<_> = (0..picture.rows)
        .flat_map(|row| {
            (0..picture.columns).map(move |column| (picture.paint)(Cell { row, column }))
        })
        .collect();
    let width = cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(1);
    if picture.columns * (width + 1) > WIDEST {
        return Ok(());
    }
    let in_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    for row in cells.chunks(picture.columns) {
        write!(out, "  ")?;
        for cell in row {
            let style = match cell.fill {
                _ if !in_colour => Style::new(),
                Fill::White => AnsiColor::Black.on(AnsiColor::White),
                Fill::Black => AnsiColor::White.on(AnsiColor::Black),
                Fill::Red => AnsiColor::BrightWhite.on(AnsiColor::Red),
                Fill::Blue => AnsiColor::BrightWhite.on(AnsiColor::Blue),
            };
            let mark = if !in_colour && cell.fill == Fill::Red { '*' } else { ' ' };
            write!(out, "{style}{:>width$}{mark}{style:#}", cell.text)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
