//! Reads two rows of `#` and `.` straight into bits.

use crate::judge::fault::{END_OF_INPUT, TITLE_HINT, quoted};
use crate::judge::format::{Format, admit};
use crate::judge::scan::Source;
use crate::judge::scan::rows::{self, Board, first_char, is_separator};
use crate::judge::{Fault, Options, Place};
use crate::strip::Strip;
use crate::{Error, Unit};
use fearless_simd::{dispatch, prelude::*, u8x64};

#[derive(Default)]
struct Row {
    /// One bit a cell, set for black, and always a last word with room.
    words: Vec<u64>,
    width: usize,
}

impl Row {
    /// Appends `count` cells, at most 64.
    #[inline(always)]
    fn push(&mut self, cells: u64, count: usize) {
        let used = self.width % 64;
        if let Some(last) = self.words.last_mut() {
            *last |= cells << used;
        }
        if used + count >= 64 {
            self.words.push(cells >> 1 >> (63 - used));
        }
        self.width += count;
    }

    /// Appends the blocks of 64 cells that start `text`, and returns how many bytes they are.
    #[inline(always)]
    fn push_blocks<S: Simd>(&mut self, simd: S, text: &[u8]) -> usize {
        let before = self.width;
        for block in text.as_chunks::<64>().0 {
            let block = u8x64::load_array_ref(simd, block);
            let black = block.simd_eq(b'#');
            if !(black | block.simd_eq(b'.')).all_true() {
                break;
            }
            self.push(black.to_bitmask(), 64);
        }
        self.width - before
    }
}

struct Reader<'a> {
    options: &'a Options,
    admit: fn(&Options, Unit, u64) -> Result<(), Fault>,
    row: Row,
    finished: Vec<Row>,
    /// Where the last finished row began.
    start: Place,
    /// The file's column of the last cell read.
    last_column: u64,
}

impl Board for Reader<'_> {
    fn fragment(&mut self, text: &[u8], place: Place) -> Result<(), Fault> {
        if self.finished.len() == 2 {
            return Err(Fault::expected(place, "two rows", "a third"));
        }
        if self.row.words.is_empty() {
            self.row.words.reserve(self.finished.first().map_or(0, |top| top.words.len()));
            self.row.words.push(0);
        }
        let mut at = dispatch!(self.options.engine.level, simd => self.row.push_blocks(simd, text));
        let mut column = place.column + at as u64;
        if at > 0 {
            self.last_column = column - 1;
        }
        while let Some((character, len)) = first_char(&text[at..]) {
            match character {
                '#' | '.' => {
                    self.row.push((character == '#').into(), 1);
                    self.last_column = column;
                }
                _ if is_separator(character) => {}
                _ => {
                    let fault = Fault::expected(
                        place.after(&text[..at]),
                        "`#` or `.`",
                        quoted(&text[at..at + len]),
                    );
                    return Err(if self.finished.is_empty() && character.is_alphanumeric() {
                        fault.hint(TITLE_HINT)
                    } else {
                        fault
                    });
                }
            }
            (at, column) = (at + len, column + 1);
        }
        (self.admit)(self.options, Unit::Columns, self.row.width as u64)
            .map_err(|fault| fault.at(place))
    }

    fn end_row(&mut self, place: Place, _: bool) -> Result<(), Fault> {
        let (width, first) = (self.row.width, self.finished.first().map(|top| top.width));
        if width == 0 || first.is_some_and(|first| first != width) {
            let expected = first.map_or("a row of cells".to_owned(), |first| {
                format!("a row of {first} cells, like the first")
            });
            return Err(Fault::expected(place, expected, format!("a row of {width}")));
        }
        self.row.words.truncate(width.div_ceil(64));
        self.finished.push(std::mem::take(&mut self.row));
        self.start = place;
        Ok(())
    }
}

pub(super) fn read<F: Format>(source: Source, options: &Options) -> Result<Strip, Fault> {
    let mut reader = Reader {
        options,
        admit: admit::<F>,
        row: Row::default(),
        finished: Vec::new(),
        start: Place::START,
        last_column: 0,
    };
    let end = rows::read(source, &mut reader)?;
    let Ok([top, bottom]) = <[Row; 2]>::try_from(reader.finished) else {
        return Err(Fault::expected(end, "two rows", END_OF_INPUT));
    };
    Strip::from_bits(top.width, [top.words, bottom.words]).map_err(|error| match error {
        Error::NoPath { column } => {
            // Cells are evenly spaced, whether or not anything stands between them.
            let pitch = (reader.last_column - reader.start.column) / (top.width.max(2) - 1) as u64;
            let place =
                Place { column: reader.start.column + column as u64 * pitch, ..reader.start };
            Fault::expected(
                place,
                "a white path from left to right",
                format!("no path through column {} of the strip", column + 1),
            )
        }
        other => other.into(),
    })
}
