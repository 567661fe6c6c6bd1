//! Cuts the stream of numbers into cases. It sees the chunks one at a time, in order.
//!
//! Commas separate numbers, so `1,000` is two. If it was meant as one, the counts slip, and later
//! numbers are taken for headers. So from the first such word on, every header must start a line,
//! and cases carry a hint that has them held back until the whole file has been seen to fit.

use super::cases::{Batch, Ending, Layout};
use super::plain::{self, Dialect, Flaw, Scan};
use super::text::{Text, locate};
use crate::judge::fault::{END_OF_INPUT, TITLE_HINT, quoted};
use crate::judge::format::admit;
use crate::judge::{Fault, Options, Place};
use std::ops::Range;
use std::sync::Arc;

/// A tokenised chunk, and what can be worked out about it out of turn.
pub(super) struct Chunk<N> {
    pub(super) bytes: Vec<u8>,
    pub(super) scan: Scan<N>,
    /// The place after it, if it began the file.
    pub(super) extent: Place,
    pub(super) grouped_word: Option<Range<usize>>,
}

pub(super) struct Framer<L: Layout> {
    options: Options,
    place: Place,
    /// Numbers seen so far, and those among them that are in finished cases or before the first.
    seen: u64,
    framed: u64,
    /// The unfinished case, and the length at which to look at it again.
    pending: Vec<L::Number>,
    needed: usize,
    /// The chunks from the one where the unfinished case starts.
    texts: Vec<Arc<Text>>,
    cases: u64,
    /// How many cases the file has, once that is known.
    total: Option<u64>,
    /// A word that may have commas between thousands, in a hint.
    doubt: Option<String>,
    /// How many numbers come before that word.
    doubted: u64,
    /// Under doubt, the numbers since `framed` that start a line.
    line_starts: Vec<u64>,

    pub(super) ready: Vec<Batch<L::Number>>,
}

impl<L: Layout> Framer<L> {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            place: Place::START,
            seen: 0,
            framed: 0,
            pending: Vec::new(),
            needed: 0,
            texts: Vec::new(),
            cases: 0,
            total: matches!(L::ENDING, Ending::Single | Ending::Lists).then_some(1),
            doubt: None,
            doubted: u64::MAX,
            line_starts: Vec::new(),

            ready: Vec::new(),
        }
    }

    /// Takes the next chunk. Finished cases go to [`Self::ready`], even if it then fails.
    pub(super) fn push(&mut self, chunk: Chunk<L::Number>, is_last: bool) -> Result<(), Fault> {
        let Chunk { bytes, scan: Scan { numbers, marks, bad, .. }, extent, grouped_word } = chunk;
        let text = Arc::new(Text { bytes, marks, origin: self.place, first_number: self.seen });
        self.place = self.place.plus(extent);
        if self.pending.is_empty() && L::ENDING != Ending::Lists {
            self.texts.clear();
        } else if !L::CHECKS_BODY {
            self.texts.truncate(1);
        }
        self.texts.push(text.clone());
        let (numbers, mut from) = (Arc::new(numbers), 0);
        if let Some(word) = grouped_word.filter(|_| self.doubt.is_none()) {
            from = plain::tokens(&text.bytes, L::DIALECT)
                .take_while(|token| token.end <= word.start)
                .count()
                .min(numbers.len());
            self.feed(&numbers, 0..from)?;
            self.doubted = self.seen;
            let (Place { line, column }, word) =
                (text.place(word.start), quoted(&text.bytes[word]));
            self.doubt = Some(format!(
                "{word} at line {line}, column {column} was read as separate numbers, as commas separate them: if it is one number, remove its commas"
            ));
        }
        if self.doubt.is_some() && L::ENDING != Ending::Lists {
            let mut lines = Scan::<L::Number>::default();
            plain::scan(&text.bytes, 0, Dialect { lists: true, ..L::DIALECT }, &mut lines);
            self.line_starts.retain(|&start| start >= self.framed);
            self.line_starts
                .extend(lines.marks.iter().map(|mark| text.first_number + u64::from(mark.numbers)));
        }
        let fitted = self
            .feed(&numbers, from..numbers.len())
            .and_then(|()| if is_last && bad.is_none() { self.finish() } else { Ok(()) });
        let outcome = fitted.and_then(|()| {
            bad.map_or(Ok(()), |(token, flaw)| Err(self.bad_token(&text, token, flaw)))
        });
        outcome.map_err(|fault| self.doubt.iter().fold(fault, Fault::hint))
    }

    fn feed(
        &mut self,
        numbers: &Arc<Vec<L::Number>>,
        mut range: Range<usize>,
    ) -> Result<(), Fault> {
        self.seen += range.len() as u64;
        if L::ENDING == Ending::Lists {
            self.needed = usize::MAX;
            admit::<L>(&self.options, L::UNIT, self.seen / 2)
                .map_err(|fault| fault.at(self.place).in_case(1))?;
            self.keep(&numbers[range]);
            return Ok(());
        }
        while !self.pending.is_empty() && !range.is_empty() {
            let taken = range.len().min(self.needed - self.pending.len());
            self.keep(&numbers[range.start..][..taken]);
            range.start += taken;
            if self.pending.len() == self.needed {
                let pending = Arc::new(std::mem::take(&mut self.pending));
                if self.frame(&pending, 0..pending.len())? == 0 {
                    self.pending = pending.to_vec();
                }
            }
        }
        if self.pending.is_empty() {
            range.start = self.frame(numbers, range.clone())?;
            self.keep(&numbers[range]);
            // Only this chunk is still wanted.
            self.texts.drain(..self.texts.len() - 1);
        }
        Ok(())
    }

    /// Adds to the unfinished case. Its room grows with the data, never straight to what a header claims.
    fn keep(&mut self, numbers: &[L::Number]) {
        let len = self.pending.len() + numbers.len();
        if len > self.pending.capacity() {
            self.pending.reserve_exact(
                self.needed.min(len * if len < 1 << 20 { 32 } else { 3 }).max(len)
                    - self.pending.len(),
            );
        }
        self.pending.extend_from_slice(numbers);
    }

    /// Makes a batch of the whole cases at the start of `range`, and returns where the rest starts.
    fn frame(
        &mut self,
        numbers: &Arc<Vec<L::Number>>,
        mut range: Range<usize>,
    ) -> Result<usize, Fault> {
        if L::ENDING == Ending::Counted && self.total.is_none() && !range.is_empty() {
            self.total = Some(numbers[range.start].into() as u64);
            (range.start, self.framed) = (range.start + 1, 1);
        }
        let (start, first_number, first_case) = (range.start, self.framed, self.cases + 1);
        let mut end = start;
        let outcome = loop {
            match self.next_case(&numbers[range.clone()]) {
                Ok(0) => break Ok(range.start),
                Ok(len) => {
                    (range.start, self.framed) = (range.start + len, self.framed + len as u64)
                }
                Err(fault) => break Err(fault),
            }
            if self.total.is_none() || L::ENDING != Ending::Zeros {
                (end, self.cases) = (range.start, self.cases + 1);
            }
        };
        if end > start {
            self.emit(numbers.clone(), start..end, first_number, first_case);
        }
        outcome
    }

    fn emit(
        &mut self,
        numbers: Arc<Vec<L::Number>>,
        range: Range<usize>,
        first_number: u64,
        first_case: u64,
    ) {
        let batch = Batch {
            numbers,
            range,
            first_number,
            first_case,
            texts: self.texts.clone(),
            end: self.place,
            hint: self.doubt.clone(),
        };
        self.ready.push(batch);
    }

    /// The length of the case or closing header that starts `numbers`, or 0 if it is not all there.
    #[inline]
    fn next_case(&mut self, numbers: &[L::Number]) -> Result<usize, Fault> {
        self.needed = L::HEADER.len();
        let slipped =
            || self.framed > self.doubted && self.line_starts.binary_search(&self.framed).is_err();
        if !numbers.is_empty() && self.total == Some(self.cases) {
            return Err(self.unexpected(0, &self.wanted()));
        } else if !numbers.is_empty() && slipped() {
            return Err(self.unexpected(0, "the next case to start a line"));
        }
        let Some(header) = numbers.get(..self.needed) else { return Ok(0) };
        if L::ENDING == Ending::Zeros && header.iter().all(|&side| side.into() == 0) {
            self.total = Some(self.cases);
            return Ok(header.len());
        }
        if let Some(index) = header.iter().position(|&side| side.into() < 1) {
            return Err(self.unexpected(index, &format!("{}, at least 1", L::HEADER[index])));
        }
        let size = L::size(header);
        admit::<L>(&self.options, L::UNIT, size).map_err(|fault| {
            self.in_case(fault.at(locate(&self.texts, self.framed, L::DIALECT).0))
        })?;
        self.needed += (size * L::WIDTH) as usize;
        Ok(if numbers.len() >= self.needed { self.needed } else { 0 })
    }

    fn finish(&mut self) -> Result<(), Fault> {
        if L::ENDING == Ending::Lists {
            let numbers = Arc::new(std::mem::take(&mut self.pending));
            self.emit(numbers.clone(), 0..numbers.len(), 0, 1);
        } else if !self.pending.is_empty()
            || self.total.map_or(L::ENDING == Ending::Counted, |total| self.cases < total)
        {
            return Err(self.in_case(Fault::expected(self.place, self.wanted(), END_OF_INPUT)));
        }
        Ok(())
    }

    /// What should come next.
    fn wanted(&self) -> String {
        let (have, header) = (self.pending.len(), L::HEADER.len());
        match L::ENDING {
            Ending::Lists => "a card".to_owned(),
            Ending::Counted if self.total.is_none() => "the number of cases".to_owned(),
            Ending::Zeros if self.total.is_some() => "nothing after the closing 0".to_owned(),
            _ if self.total == Some(self.cases) => {
                format!("nothing after the last case, number {}", self.cases)
            }
            _ if have < header => L::HEADER[have].to_owned(),
            _ => format!("number {} of this case's {}", have - header + 1, self.needed - header),
        }
    }

    fn in_case(&self, fault: Fault) -> Fault {
        fault.in_case(self.total.map_or(self.cases + 1, |total| total.clamp(1, self.cases + 1)))
    }

    /// The fault that the number `index` places after the framed ones is not what was `expected`.
    #[cold]
    fn unexpected(&self, index: usize, expected: &str) -> Fault {
        let (place, found) = locate(&self.texts, self.framed + index as u64, L::DIALECT);
        self.in_case(Fault::expected(place, expected, found))
    }

    fn bad_token(&self, text: &Text, token: Range<usize>, flaw: Flaw) -> Fault {
        let (place, token) = (text.place(token.start), &text.bytes[token]);
        let fault = self.in_case(Fault::expected(place, self.wanted(), quoted(token)));
        match flaw {
            Flaw::Negative => fault.hint("it cannot be negative"),
            Flaw::TooLong => fault.hint("it has too many digits for 64 bits"),
            Flaw::NotAnInteger if token.contains(&b';') => {
                fault.hint("separate numbers with spaces or commas")
            }
            Flaw::NotAnInteger
                if (self.seen == 0 || place.line == 1) && !token.iter().any(u8::is_ascii_digit) =>
            {
                fault.hint(TITLE_HINT)
            }
            Flaw::NotAnInteger => fault.hint("it is not an integer"),
        }
    }
}
