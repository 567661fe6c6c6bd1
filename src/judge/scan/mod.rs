//! The one scanner: bytes to numbers and cases, or to the rows of a board.
//!
//! Input is read in chunks that fit the cache and end between tokens. Each thread tokenises its own
//! chunk, takes a short turn to cut the numbers into cases, and solves the cases that it completed.
//! Memory is a few chunks and the cases in hand, and a limit is seen as soon as its bytes arrive.

mod cases;
mod framer;
mod pipeline;
mod plain;
pub(super) mod rows;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod vector;

use crate::Engine;
pub(super) use cases::{CaseNumbers, Ending, Layout};
pub(super) use pipeline::{read_cases, solve_cases};
pub(super) use plain::Dialect;
pub(super) use source::Source;

/// The two ways in which the scanner turns text into numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tokeniser {
    /// A token at a time, with the `atoi_simd` crate. It handles every spelling.
    Library,
    /// With vectors, leaving odd spellings and errors to the other.
    Vector,
}

/// Appends the integers in `text` to `numbers` and says whether all of it was integers, in linear
/// time. This is the scanner's first stage alone, for benchmarks.
///
/// ```
/// use perfect_play::judge::{Tokeniser, parse_numbers};
/// let mut numbers = Vec::new();
/// assert!(parse_numbers(Tokeniser::Vector, b"+7, -2", &mut numbers));
/// assert_eq!(numbers, [7, -2]);
/// ```
pub fn parse_numbers(tokeniser: Tokeniser, text: &[u8], numbers: &mut Vec<i64>) -> bool {
    let mut scan = plain::Scan { numbers: std::mem::take(numbers), ..plain::Scan::default() };
    match tokeniser {
        Tokeniser::Library => plain::scan(text, 0, Dialect::SIGNED, &mut scan),
        Tokeniser::Vector => vector::scan(Engine::shared(), text, Dialect::SIGNED, &mut scan),
    }
    *numbers = scan.numbers;
    scan.bad.is_none()
}
