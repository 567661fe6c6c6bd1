//! Splits a board into rows: quoted, as in a TopCoder literal, or plain, one to a line.

use super::source::{Source, is_space};
pub(in crate::judge) use super::source::{first_char, is_separator};
use crate::judge::fault::{END_OF_INPUT, quoted};
use crate::judge::{Fault, Place};

/// What takes the rows. A long one comes in several fragments, each of whole characters.
pub(in crate::judge) trait Board {
    fn fragment(&mut self, text: &[u8], place: Place) -> Result<(), Fault>;
    /// Ends the row that began at `place`.
    fn end_row(&mut self, place: Place, is_quoted: bool) -> Result<(), Fault>;
}

struct Cursor {
    source: Source,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    place: Place,
}

/// Holds back a last character that is cut short.
fn whole_characters(tail: &[u8]) -> usize {
    tail.len() - tail.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len())
}

impl Cursor {
    /// The bytes in hand; none only at the end.
    fn rest(&mut self) -> Result<&[u8], Fault> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.next(&mut self.buffer, whole_characters)?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn advance(&mut self, len: usize) {
        self.place = self.place.after(&self.buffer[self.unread.start..][..len]);
        self.unread.start += len;
    }

    /// Passes the characters that `skips` accepts, and shows the next.
    fn peek_past(&mut self, skips: fn(char) -> bool) -> Result<Option<char>, Fault> {
        loop {
            match first_char(self.rest()?) {
                Some((character, len)) if skips(character) => self.advance(len),
                found => return Ok(found.map(|(character, _)| character)),
            }
        }
    }

    /// Hands `board` everything up to the byte `stop` or the end of the line.
    fn row(&mut self, stop: u8, board: &mut impl Board) -> Result<(), Fault> {
        loop {
            let (place, rest) = (self.place, self.rest()?);
            let end = memchr::memchr3(stop, b'\n', b'\r', rest);
            let len = end.unwrap_or(rest.len());
            board.fragment(&rest[..len], place)?;
            self.advance(len);
            if end.is_some() || len == 0 {
                return Ok(());
            }
        }
    }

    fn unexpected(&self, expected: &str, found: Option<char>) -> Fault {
        Fault::expected(
            self.place,
            expected,
            found.map_or(END_OF_INPUT.to_owned(), |found| quoted(found.to_string().as_bytes())),
        )
    }
}

/// The closing mate of a quote, straight or as a web page curls it.
fn closing_quote(opening: char) -> Option<char> {
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find(|pair| pair.0 == opening)
        .map(|pair| pair.1)
}

/// Reads all the rows, and returns the place where the input ends.
pub(in crate::judge) fn read(source: Source, board: &mut impl Board) -> Result<Place, Fault> {
    let mut cursor = Cursor { source, buffer: Vec::new(), unread: 0..0, place: Place::START };
    let closing = match cursor.peek_past(is_space)? {
        Some('{') => Some('}'),
        Some('[') => Some(']'),
        Some(first) if closing_quote(first).is_some() => None,
        _ => {
            while cursor.peek_past(is_separator)?.is_some() {
                let start = cursor.place;
                cursor.row(b'\n', board)?;
                board.end_row(start, false)?;
            }
            return Ok(cursor.place);
        }
    };
    cursor.advance(usize::from(closing.is_some()));
    let (mut rows, mut first_line, mut last_line, mut lines) = (0, 0, 0, 0);
    loop {
        let next = cursor.peek_past(is_separator)?;
        if next == closing {
            break;
        }
        let Some((opening, quote)) = next.zip(next.and_then(closing_quote)) else {
            let or_closing = closing.map_or(String::new(), |closing| format!(" or `{closing}`"));
            return Err(cursor.unexpected(&format!("a row in quotes{or_closing}"), next));
        };
        cursor.advance(opening.len_utf8());
        let start = cursor.place;
        cursor.row(quote.encode_utf8(&mut [0; 4]).as_bytes()[0], board)?;
        let next = cursor.peek_past(|_| false)?;
        if next != Some(quote) {
            return Err(cursor.unexpected("the row's closing quote", next));
        }
        cursor.advance(quote.len_utf8());
        (rows, lines, first_line) = (
            rows + 1,
            lines + usize::from(start.line != last_line),
            if rows == 0 { start.line } else { first_line },
        );
        last_line = start.line;
        if closing.is_none() && start.line > first_line && rows > lines {
            return Err(Fault::text(start, "quoted text on several lines could be rows or cells; put rows in `{}`, or take the quotes off cells".to_owned()));
        }
        board.end_row(start, true)?;
    }
    cursor.advance(usize::from(closing.is_some()));
    match cursor.peek_past(|character| is_separator(character) || character == ';')? {
        None => Ok(cursor.place),
        found => Err(cursor.unexpected("nothing after the board", found)),
    }
}
