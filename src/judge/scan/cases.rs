//! Formats made of numbers: how their cases are laid out, and how a case's faults are worded.

use super::plain::{Dialect, Number};
use super::text::{Text, locate};
use crate::error::absent;
use crate::judge::fault::END_OF_INPUT;
use crate::judge::format::{Format, InputOf};
use crate::judge::{Cause, Fault, Place};
use crate::{Error, Unit};
use std::ops::Range;
use std::sync::Arc;

/// How a file says that it has no more cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Ending {
    /// By a header of zeros, or by ending.
    Zeros,
    /// By ending.
    End,
    /// It starts with their number.
    Counted,
    /// There is one.
    Single,
    /// There is one, with no header: two lists of one length.
    Lists,
}

/// A format whose cases are a header of sizes, then a body of numbers.
pub(in crate::judge) trait Layout: Format {
    type Number: Number;
    const DIALECT: Dialect;
    const ENDING: Ending;
    /// What the header's numbers are. Their product, to the power [`Self::POWER`], is the case's size.
    const HEADER: &'static [&'static str];
    const POWER: u32 = 1;
    const UNIT: Unit;
    /// Numbers in the body for each unit of size.
    const WIDTH: u64 = 1;
    /// Whether the body can be wrong though it is all numbers, so that its text must be kept.
    const CHECKS_BODY: bool = true;

    fn with_input(
        case: &CaseNumbers<'_, Self::Number>,
        visit: impl FnOnce(InputOf<'_, Self>) -> Result<(), Fault>,
    ) -> Result<(), Fault>;

    /// The size of the case with this header, saturating.
    #[inline]
    fn size(header: &[Self::Number]) -> u64 {
        header
            .iter()
            .fold(1_u64, |product, &side| product.saturating_mul(side.into() as u64))
            .saturating_pow(Self::POWER)
    }
}

/// Whole cases, one after another.
pub(super) struct Batch<N> {
    pub(super) numbers: Arc<Vec<N>>,
    pub(super) range: Range<usize>,
    /// How many numbers the file has before `range`.
    pub(super) first_number: u64,
    pub(super) first_case: u64,
    pub(super) texts: Vec<Arc<Text>>,
    /// The place after the last chunk.
    pub(super) end: Place,
    /// A likely cause of any fault. With one, these cases stand only if the whole file is read.
    pub(super) hint: Option<String>,
}

impl<N: Number> Batch<N> {
    #[inline]
    pub(super) fn each<L: Layout<Number = N>>(
        &self,
        mut visit: impl FnMut(u64, InputOf<'_, L>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (mut rest, mut number) = (&self.numbers[self.range.clone()], self.first_case);
        loop {
            let (header, after) = rest.split_at(L::HEADER.len());
            let len = if L::ENDING == Ending::Lists {
                after.len()
            } else {
                (L::size(header) * L::WIDTH) as usize
            };
            let first = self.first_number + (self.range.len() - after.len()) as u64;
            let case = CaseNumbers {
                header,
                body: &after[..len],
                batch: self,
                first,
                dialect: L::DIALECT,
            };
            L::with_input(&case, |input| visit(number, input))
                .map_err(|fault| case.describe(fault).in_case(number))?;
            (rest, number) = (&after[len..], number + 1);
            if rest.is_empty() {
                return Ok(());
            }
        }
    }
}

/// One case.
pub(in crate::judge) struct CaseNumbers<'a, N> {
    pub(in crate::judge) header: &'a [N],
    pub(in crate::judge) body: &'a [N],
    batch: &'a Batch<N>,
    /// How many numbers the file has before the body.
    first: u64,
    dialect: Dialect,
}

impl<N> CaseNumbers<'_, N> {
    fn locate(&self, index: usize) -> (Place, String) {
        locate(&self.batch.texts, self.first + index as u64, self.dialect)
    }

    /// The fault that the body's number `index` is not what was `expected`.
    pub(in crate::judge) fn unexpected(&self, index: usize, expected: &str) -> Fault {
        let (place, found) = self.locate(index);
        Fault::expected(place, expected, found)
    }

    /// Rewords a kernel's error, whose indices are into the body, in terms of the file.
    #[cold]
    fn describe(&self, fault: Fault) -> Fault {
        let fault = match *fault.cause {
            Cause::Kernel(Error::OutOfRange { item, index, ref allowed, .. }) => self.unexpected(
                index,
                &format!("a {item} from {} to {}", allowed.start, allowed.end - 1),
            ),
            Cause::Kernel(Error::Repeated { item, value, first, second, missing }) => {
                let (first, missing) = (self.locate(first).0, absent(item, missing));
                Fault::text(
                    self.locate(second).0,
                    format!("{item} {value} appears twice (first at line {}){missing}", first.line),
                )
            }
            Cause::Kernel(Error::Overflow { index }) => {
                let limit = format!(
                    "the totals could overflow: magnitudes may add up to {} at most",
                    i64::MAX
                );
                self.unexpected(index, "a smaller number").hint(limit)
            }
            Cause::Kernel(_) => fault.at(locate(
                &self.batch.texts,
                self.first - self.header.len() as u64,
                self.dialect,
            )
            .0),
            _ => fault,
        };
        self.batch.hint.iter().fold(fault, Fault::hint)
    }

    /// The body as two lists of one length: each in brackets, or else each on a line.
    pub(in crate::judge) fn two_lists(&self) -> Result<(&[N], &[N]), Fault> {
        let marks = || {
            self.batch.texts.iter().flat_map(|text| {
                text.marks.iter().map(move |mark| {
                    (text, mark, (text.first_number + u64::from(mark.numbers)) as usize)
                })
            })
        };
        let brackets = || marks().filter(|(_, mark, _)| !mark.byte.is_ascii_whitespace());
        // Where each list ends, and the brackets that are open.
        let (mut ends, mut open, mut in_list) = (Vec::new(), Vec::new(), false);
        for (text, mark, numbers) in brackets() {
            let is_opening = matches!(mark.byte, b'{' | b'[');
            let listed = ends.last().copied().unwrap_or(0);
            if numbers > listed && (is_opening || !in_list) {
                return Err(
                    self.unexpected(listed, "each number to be inside one list in brackets")
                );
            }
            // In ASCII, each closing bracket is two after its opening one.
            if is_opening {
                open.push(mark.byte + 2);
            } else if open.pop() != Some(mark.byte) {
                return Err(Fault::expected(
                    text.place(mark.offset as usize),
                    "matching brackets",
                    format!("`{}`", char::from(mark.byte)),
                ));
            } else if in_list {
                ends.push(numbers);
            }
            in_list = is_opening;
        }
        if let Some(&closing) = open.last() {
            return Err(Fault::expected(
                self.batch.end,
                format!("`{}`", char::from(closing)),
                END_OF_INPUT,
            ));
        }
        if brackets().next().is_none() {
            ends = marks()
                .map(|(.., numbers)| numbers)
                .chain([self.body.len()])
                .filter(|&end| end > 0)
                .collect();
            ends.dedup();
        }
        match ends[..] {
            [] | [_] if ends.last().is_none_or(|&end| end == self.body.len()) => {
                Err(Fault::expected(
                    self.batch.end,
                    "two lists, each in brackets or on a line of its own",
                    END_OF_INPUT,
                ))
            }
            [first] => Err(self.unexpected(first, "the second list to be in brackets too")),
            [_, second, ..] if second < self.body.len() => Err(self
                .unexpected(second, "nothing after the second list")
                .hint("without brackets, each list is one line")),
            [first, second] if second == 2 * first => Ok(self.body.split_at(first)),
            [first, second] => {
                let place = self.locate(second.saturating_sub(1).min(2 * first)).0;
                Err(Fault::expected(
                    place,
                    format!("{first} numbers in the second list, as in the first"),
                    second - first,
                ))
            }
            _ => Err(Fault::expected(self.batch.end, "two lists", ends.len())),
        }
    }
}
