//! Decoded input, a chunk at a time.

use crate::judge::{Cause, Fault, Input};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{ErrorKind, Read};

/// Large enough to make system calls cheap, small enough to stay in the second-level cache.
const CHUNK: usize = 256 << 10;
/// The first chunks, so that a small input touches little memory.
pub(super) const SMALL_CHUNK: usize = 16 << 10;
/// The most that is held back for the next chunk. No valid token is nearly as long.
pub(super) const LONGEST_CARRY: usize = 256;

pub(in crate::judge) struct Source {
    reader: Input,
    carry: Vec<u8>,
    /// Bytes of UTF-8 read so far.
    pub(super) read: usize,
    pub(super) ended: bool,
}

impl Source {
    pub(in crate::judge) fn new(input: Input) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { reader: Box::new(decoded), carry: Vec::new(), read: 0, ended: false }
    }

    /// Reads whatever has arrived into `buffer`, and returns the length of the chunk. `cut` sees the
    /// last bytes and says how many of them may end it.
    pub(super) fn next(
        &mut self,
        buffer: &mut Vec<u8>,
        cut: fn(&[u8]) -> usize,
    ) -> Result<usize, Fault> {
        // Chunks stay a small share of the input, so that threads finish together, and come in few
        // sizes, so that the allocator reuses them.
        let size = [CHUNK, CHUNK / 4].into_iter().find(|size| self.read >= 32 * size);
        buffer.resize(size.unwrap_or(SMALL_CHUNK), 0);
        let mut len = self.carry.len();
        buffer[..len].copy_from_slice(&self.carry);
        self.carry.clear();
        while !self.ended {
            match self.reader.read(&mut buffer[len..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    (len, self.read) = (len + count, self.read + count);
                    let tail = len.saturating_sub(LONGEST_CARRY);
                    let end = match cut(&buffer[tail..len]) {
                        // A token that long is bad, and must be seen to be.
                        0 if tail > 0 => len,
                        kept => tail + kept,
                    };
                    if end > 0 {
                        self.carry.extend_from_slice(&buffer[end..len]);
                        return Ok(end);
                    }
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Cause::Read(error).into()),
            }
        }
        Ok(len)
    }
}

/// The character that starts `text` and its length. Bytes that are not UTF-8 are U+FFFD.
#[inline]
pub(in crate::judge) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let first = *text.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |found| (found, found.len_utf8())))
}

/// White space, with the invisible kinds that come from web pages and joined files.
#[inline]
pub(in crate::judge) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

/// What may stand between numbers, cells or labels.
#[inline]
pub(in crate::judge) fn is_separator(character: char) -> bool {
    character == ',' || is_space(character)
}
