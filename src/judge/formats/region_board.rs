//! Reads a board of labels: a letter or digit to a cell, or, in a plain row with separators, a word.

use crate::judge::fault::{END_OF_INPUT, TITLE_HINT, quoted};
use crate::judge::format::{Format, Labels, admit};
use crate::judge::scan::Source;
use crate::judge::scan::rows::{self, Board, is_separator};
use crate::judge::{Fault, Options, Place};
use crate::regions::{Map, Pieces};
use crate::{Cell, Error, Unit};
use std::collections::HashMap;

/// The most bytes in a label, with the separators after it.
const LONGEST_LABEL: usize = 64;

struct Reader<'a> {
    options: &'a Options,
    admit: fn(&Options, Unit, u64) -> Result<(), Fault>,
    /// The cells while each is one ASCII character, then the text of the unfinished row.
    bytes: Vec<u8>,
    row_start: usize,
    row_is_simple: bool,
    /// The cells, once some row has needed more than a byte for one.
    labels: Vec<u32>,
    words: HashMap<String, u32>,
    columns: usize,
    /// Where each row begins, and where in `offsets` its cells' columns are, if it is a list.
    rows: Vec<(Place, Option<u32>)>,
    offsets: Vec<u32>,
    /// Whether a list has had a label of several characters, after which `14` could be one cell or two.
    has_long_labels: bool,
    /// Whether the first row is a list of numbers, as a header of sizes would be.
    starts_with_numbers: bool,
}

impl Reader<'_> {
    fn label(&mut self, word: &str) -> u32 {
        match atoi_simd::parse_pos::<u32, false>(word.as_bytes()) {
            Ok(number)
                if number < Labels::FIRST_WORD && (word.len() == 1 || !word.starts_with('0')) =>
            {
                number
            }
            _ => self.words.get(word).copied().unwrap_or_else(|| {
                let label = Labels::FIRST_WORD + self.words.len() as u32;
                self.words.insert(word.to_owned(), label);
                label
            }),
        }
    }

    /// Moves the cells from `bytes` to `labels`.
    fn widen(&mut self) {
        let mut known = [None; 128];
        for byte in std::mem::take(&mut self.bytes) {
            let label = *known[byte as usize]
                .get_or_insert_with(|| self.label(char::from(byte).encode_utf8(&mut [0; 4])));
            self.labels.push(label);
        }
    }

    /// Takes a row that is not just ASCII letters and digits. Returns where its offsets start, if it is a list.
    fn take_row(
        &mut self,
        text: &str,
        place: Place,
        is_quoted: bool,
    ) -> Result<Option<u32>, Fault> {
        let is_list = !is_quoted && text.contains(is_separator);
        let (first_offset, mut word_start) = (self.offsets.len() as u32, None);
        for (column, (at, character)) in
            text.char_indices().chain(is_list.then_some((text.len(), ' '))).enumerate()
        {
            if character.is_alphanumeric() && !is_list {
                let label = self.label(&text[at..at + character.len_utf8()]);
                self.labels.push(label);
            } else if character.is_alphanumeric() {
                word_start.get_or_insert_with(|| {
                    self.offsets.push(column as u32);
                    at
                });
            } else if !is_list || !is_separator(character) {
                let place = Place { column: place.column + column as u64, ..place };
                return Err(self.not_a_label(place, character.to_string().as_bytes()));
            } else if let Some(start) = word_start.take() {
                let label = self.label(&text[start..at]);
                self.labels.push(label);
                self.has_long_labels |= text[start..at].chars().nth(1).is_some();
            }
        }
        self.starts_with_numbers |=
            is_list && self.rows.is_empty() && !text.contains(char::is_alphabetic);
        Ok(is_list.then_some(first_offset))
    }

    fn not_a_label(&self, place: Place, found: &[u8]) -> Fault {
        let fault = Fault::expected(place, "a letter or a digit", quoted(found));
        match found {
            b";" => fault.hint("separate labels with spaces or commas"),
            _ if self.rows.is_empty() => fault.hint(TITLE_HINT),
            _ => fault,
        }
    }

    fn place_of(&self, Cell { row, column }: Cell) -> Place {
        let (start, offsets) = self.rows[row];
        let offset = offsets.map_or(column as u32, |first| self.offsets[first as usize + column]);
        Place { column: start.column + u64::from(offset), ..start }
    }
}

impl Board for Reader<'_> {
    fn fragment(&mut self, text: &[u8], place: Place) -> Result<(), Fault> {
        self.row_is_simple &=
            text.iter().fold(true, |all, byte| all & byte.is_ascii_alphanumeric());
        let is_foreign = |byte: &u8| {
            byte.is_ascii() && !byte.is_ascii_alphanumeric() && !is_separator((*byte).into())
        };
        // Refused here, a file that is no board is not gathered up as one long row.
        if let Some(at) = if self.row_is_simple { None } else { text.iter().position(is_foreign) } {
            return Err(self.not_a_label(place.after(&text[..at]), &text[at..=at]));
        }
        self.bytes.extend_from_slice(text);
        // Until the row ends it could be a list of long labels.
        let row = self.bytes.len() - self.row_start;
        let cells = self.rows.len() * self.columns
            + if self.row_is_simple && row > LONGEST_LABEL { row } else { row / LONGEST_LABEL };
        (self.admit)(self.options, Unit::Cells, cells as u64).map_err(|fault| fault.at(place))
    }

    fn end_row(&mut self, place: Place, is_quoted: bool) -> Result<(), Fault> {
        let mut offsets = None;
        if !self.row_is_simple {
            let row = self.bytes.split_off(self.row_start);
            let text = String::from_utf8_lossy(&row);
            let text = if is_quoted { &text } else { text.trim_end_matches(is_separator) };
            if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                self.bytes.extend_from_slice(text.as_bytes());
            } else {
                self.widen();
                offsets = self.take_row(text, place, is_quoted)?;
            }
        }
        if !self.labels.is_empty() {
            self.widen();
        }
        let cells = self.bytes.len() + self.labels.len();
        let width = cells - self.rows.len() * self.columns;
        if self.rows.is_empty() {
            self.columns = width;
        }
        if width == 0 || width != self.columns {
            let expected = if self.columns == 0 {
                "a row of cells".to_owned()
            } else {
                format!("a row of {} cells, like the first", self.columns)
            };
            let fault = Fault::expected(place, expected, format!("a row of {width}"));
            return Err(if self.rows.len() == 1 && !is_quoted {
                fault.hint("if the first line is a title or a header, remove it")
            } else {
                fault
            });
        }
        if offsets.is_none()
            && self.rows.len() == 1
            && (self.has_long_labels || self.starts_with_numbers)
        {
            return Err(Fault::text(
                self.rows[0].0,
                "this row is a list of labels but the next is not".to_owned(),
            )
            .hint(TITLE_HINT));
        } else if offsets.is_none() && self.has_long_labels {
            return Err(Fault::expected(
                place,
                format!("a list of {width} labels, as in the rows above"),
                "one word",
            ));
        }
        self.rows.push((place, offsets));
        (self.row_start, self.row_is_simple) = (self.bytes.len(), true);
        (self.admit)(self.options, Unit::Cells, cells as u64).map_err(|fault| fault.at(place))
    }
}

pub(super) fn read<F: Format>(source: Source, options: &Options) -> Result<(Map, Labels), Fault> {
    let mut reader = Reader {
        options,
        admit: admit::<F>,
        bytes: Vec::new(),
        row_start: 0,
        row_is_simple: true,
        labels: Vec::new(),
        words: HashMap::new(),
        columns: 0,
        rows: Vec::new(),
        offsets: Vec::new(),
        has_long_labels: false,
        starts_with_numbers: false,
    };
    let end = rows::read(source, &mut reader)?;
    if reader.rows.is_empty() {
        return Err(Fault::expected(end, "a row of cells", END_OF_INPUT));
    }
    let (rows, pieces) =
        (reader.rows.len(), if options.split_regions { Pieces::Split } else { Pieces::Refuse });
    let (map, labels) = if reader.labels.is_empty() {
        (Map::new(&options.engine, rows, reader.columns, &reader.bytes, pieces), Labels::Characters)
    } else {
        let mut words = vec![String::new(); reader.words.len()];
        reader
            .words
            .drain()
            .for_each(|(word, label)| words[(label - Labels::FIRST_WORD) as usize] = word);
        (
            Map::new(&options.engine, rows, reader.columns, &reader.labels, pieces),
            Labels::Words(words),
        )
    };
    match map {
        Err(Error::SplitLabel { label, first, second }) => {
            let (label, Place { line, column }) =
                (quoted(labels.spell(label).as_bytes()), reader.place_of(first));
            let message = format!(
                "label {label} lies in two pieces: one here, and one at line {line}, column {column}"
            );
            Err(Fault::text(reader.place_of(second), message)
                .hint("--split-regions makes each piece a region"))
        }
        map => Ok((map?, labels)),
    }
}
