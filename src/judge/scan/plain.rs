//! What a token is. This tokeniser defines it, handles every odd spelling, and finds places again.

use super::source::{LONGEST_CARRY, first_char, is_separator, is_space};
use atoi_simd::AtoiSimdError;
use std::ops::Range;

/// Longer tokens are refused, leading zeros or not, so that none can span chunks.
const LONGEST_TOKEN: usize = 64;

/// What a format allows besides digits and separators.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::judge) struct Dialect {
    /// Numbers are `i64` rather than `u64`.
    pub(in crate::judge) signed: bool,
    /// `_` is 0.
    pub(in crate::judge) blank: bool,
    /// Brackets separate numbers, and they and line breaks are recorded as [`Mark`]s.
    pub(in crate::judge) lists: bool,
}

impl Dialect {
    pub(in crate::judge) const UNSIGNED: Self = Self { signed: false, blank: false, lists: false };
    pub(in crate::judge) const SIGNED: Self = Self { signed: true, ..Self::UNSIGNED };
}

/// What a format stores its numbers in. Narrow types saturate, and then fail their range checks.
pub(in crate::judge) trait Number:
    Copy + Default + Send + Sync + Into<i128> + 'static
{
    /// From a value that the dialect allows; an unsigned one keeps its bits.
    fn store(value: i64) -> Self;
}

macro_rules! number {
    ($($type:ty: $value:ident => $stored:expr;)*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn store($value: i64) -> Self {
                $stored
            }
        }
    )*};
}

number! {
    i64: value => value;
    u64: value => value as u64;
    u32: value => if (value as u64) >> 32 == 0 { value as u32 } else { u32::MAX };
    i32: value => if i64::from(value as i32) == value { value as i32 } else { i32::MAX };
}

/// A bracket or a line break, and how many numbers of its chunk come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub(super) byte: u8,
    pub(super) offset: u32,
    pub(super) numbers: u32,
}

/// Why a token is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotAnInteger,
    Negative,
    TooLong,
}

/// A chunk's numbers, up to the first token that is not one.
#[derive(Debug, Default)]
pub(super) struct Scan<N> {
    pub(super) numbers: Vec<N>,
    pub(super) marks: Vec<Mark>,
    pub(super) bad: Option<(Range<usize>, Flaw)>,
    /// Whether a digit follows a comma anywhere.
    pub(super) tight_comma: bool,
}

#[inline(always)]
fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']')
}

/// The length of the separator that starts `text`, if one does.
#[inline(always)]
fn separator(text: &[u8], dialect: Dialect) -> Option<usize> {
    let (character, len) = first_char(text)?;
    (is_separator(character) || (dialect.lists && is_bracket(text[0]))).then_some(len)
}

fn token_end(text: &[u8], start: usize, dialect: Dialect) -> usize {
    (start..text.len())
        .find(|&end| separator(&text[end..], dialect).is_some())
        .unwrap_or(text.len())
}

/// Where each token of `text` is.
pub(super) fn tokens(text: &[u8], dialect: Dialect) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(len) = separator(&text[at..], dialect) {
            at += len;
        }
        let start = at;
        at = token_end(text, start, dialect);
        (start < at).then_some(start..at)
    })
}

/// Tokenises `text` from `at` on.
pub(super) fn scan<N: Number>(text: &[u8], mut at: usize, dialect: Dialect, scan: &mut Scan<N>) {
    while let Some(&byte) = text.get(at) {
        if let Some(len) = separator(&text[at..], dialect) {
            scan.tight_comma |= byte == b',' && text.get(at + 1).is_some_and(u8::is_ascii_digit);
            if dialect.lists && (is_bracket(byte) || byte == b'\n' || byte == b'\r') {
                let mark = Mark { byte, offset: at as u32, numbers: scan.numbers.len() as u32 };
                if is_bracket(byte)
                    || scan.marks.last().is_none_or(|last| last.numbers != mark.numbers)
                {
                    scan.marks.push(mark);
                }
            }
            at += len;
            continue;
        }
        match number(&text[at..], dialect) {
            Ok((value, len)) => {
                scan.numbers.push(N::store(value));
                at += len;
            }
            Err(flaw) => return scan.bad = Some((at..token_end(text, at, dialect), flaw)),
        }
    }
}

/// The value and length of the token that starts `text`.
#[inline(always)]
fn number(text: &[u8], dialect: Dialect) -> Result<(i64, usize), Flaw> {
    let (negative, sign) = match text {
        [b'-', ..] => (true, 1),
        [b'+', ..] => (false, 1),
        // U+2212, the minus sign.
        [0xE2, 0x88, 0x92, ..] => (true, 3),
        _ => (false, 0),
    };
    let (magnitude, len) = match atoi_simd::parse_prefix_pos::<u64, true>(&text[sign..]) {
        Ok((magnitude, digits)) if digits > 0 => (magnitude, sign + digits),
        Err(AtoiSimdError::Overflow(..) | AtoiSimdError::Size(..)) => return Err(Flaw::TooLong),
        _ if dialect.blank && text[0] == b'_' => (0, 1),
        _ => return Err(Flaw::NotAnInteger),
    };
    if len > LONGEST_TOKEN {
        return Err(Flaw::TooLong);
    }
    if len < text.len() && separator(&text[len..], dialect).is_none() {
        return Err(Flaw::NotAnInteger);
    }
    let value = match (negative, dialect.signed) {
        (false, false) => Ok(magnitude as i64),
        (true, false) => (magnitude == 0).then_some(0).ok_or(Flaw::Negative),
        (false, true) => i64::try_from(magnitude).map_err(|_| Flaw::TooLong),
        (true, true) => 0_i64.checked_sub_unsigned(magnitude).ok_or(Flaw::TooLong),
    };
    Ok((value?, len))
}

/// How much of `tail` may end a chunk: up to white space if possible, so that `1,000` stays whole.
pub(super) fn cut(tail: &[u8]) -> usize {
    let after_last = |wanted: fn(char) -> bool| {
        (0..tail.len()).rev().find_map(|at| {
            first_char(&tail[at..]).filter(|found| wanted(found.0)).map(|found| at + found.1)
        })
    };
    after_last(is_space)
        .or_else(|| after_last(is_separator).filter(|_| tail.len() == LONGEST_CARRY))
        .unwrap_or(0)
}

/// The first word that could be one number with commas between its thousands.
pub(super) fn grouped_word(text: &[u8]) -> Option<Range<usize>> {
    let is_part = |byte: &&u8| byte.is_ascii_digit() || **byte == b',';
    let mut at = 0;
    while let Some(comma) = memchr::memchr(b',', &text[at..]).map(|found| at + found) {
        let start = comma - text[at..comma].iter().rev().take_while(is_part).count();
        at = comma + text[comma..].iter().take_while(is_part).count();
        let word = text[start..at].strip_suffix(b",").unwrap_or(&text[start..at]);
        let mut groups = word.split(|&byte| byte == b',');
        let leads =
            groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && first[0] != b'0');
        if leads && word.len() > 4 && groups.all(|group| group.len() == 3) {
            return Some(start..start + word.len());
        }
    }
    None
}
