//! Runs the scanner, on several threads once the input proves large, and keeps the results in order.

use super::cases::{Batch, Layout};
use super::framer::{Chunk, Framer};
use super::plain::{self, Scan};
use super::source::{SMALL_CHUNK, Source};
use super::vector;
use crate::Engine;
use crate::judge::format::{Labels, Visit, answer_line};
use crate::judge::{Fault, Options, Place};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};

const PARALLEL_BYTES: usize = SMALL_CHUNK;
/// More threads would only wait for their turn to read, each holding a case.
const MOST_THREADS: usize = 8;

/// Visits the cases in order on the calling thread.
pub(in crate::judge) fn read_cases<L: Layout>(
    source: Source,
    options: &Options,
    visit: &mut Visit<'_, L>,
) -> Result<(), Fault> {
    run::<L, _>(
        source,
        options,
        |batch| batch,
        |batch| batch.each::<L>(|number, input| visit(number, input, &Labels::Characters)),
    )
}

/// Solves each batch of cases on the thread that read it.
pub(in crate::judge) fn solve_cases<L: Layout>(
    source: Source,
    options: &Options,
    out: &mut dyn Write,
) -> Result<(), Fault> {
    let own = options.clone();
    let solve = move |batch: Batch<L::Number>| {
        let mut lines = String::new();
        let outcome =
            batch.each::<L>(|number, input| answer_line::<L>(&own, number, input, &mut lines));
        (lines, outcome)
    };
    run::<L, _>(source, options, solve, |(lines, outcome)| {
        out.write_all(lines.as_bytes()).map_err(Fault::from).and(outcome)
    })
}

/// What came of one chunk, and how the input ended if it did there.
struct Yield<T> {
    /// Each with whether it must wait for the file to end well.
    items: Vec<(bool, T)>,
    ending: Option<Result<(), Fault>>,
}

struct Turns<L: Layout> {
    framer: Framer<L>,
    /// The next chunk to frame, and how many yields there have been.
    chunk: u64,
    yields: u64,
    over: bool,
}

struct Shared<L: Layout, W> {
    engine: Engine,
    /// The input, and how many chunks have been read.
    source: Mutex<(Source, u64)>,
    turns: Mutex<Turns<L>>,
    turn_taken: Condvar,
    work: W,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<L: Layout, T, W: Fn(Batch<L::Number>) -> T> Shared<L, W> {
    /// Reads and frames one chunk, and works on the cases that it finishes. `None` once all is over.
    fn step(&self, buffer: &mut Vec<u8>) -> Option<Option<(u64, Yield<T>)>> {
        let mut source = lock(&self.source);
        let (len, is_last, index) = (source.0.next(buffer, plain::cut), source.0.ended, source.1);
        source.1 += 1;
        drop(source);
        let chunk = len.map(|len| self.tokenise(&buffer[..len]));

        let waiting = self
            .turn_taken
            .wait_while(lock(&self.turns), |turns| turns.chunk != index && !turns.over);
        let mut turns = waiting.ok().filter(|turns| !turns.over)?;
        let outcome = chunk.and_then(|chunk| turns.framer.push(chunk, is_last));
        let (batches, ticket) = (std::mem::take(&mut turns.framer.ready), turns.yields);
        let ending = (is_last || outcome.is_err()).then_some(outcome);
        let has_news = ending.is_some() || !batches.is_empty();
        (turns.chunk, turns.yields, turns.over) =
            (index + 1, ticket + u64::from(has_news), ending.is_some());
        drop(turns);
        self.turn_taken.notify_all();
        Some(has_news.then(|| {
            (
                ticket,
                Yield {
                    items: batches
                        .into_iter()
                        .map(|batch| (batch.hint.is_some(), (self.work)(batch)))
                        .collect(),
                    ending,
                },
            )
        }))
    }

    fn tokenise(&self, text: &[u8]) -> Chunk<L::Number> {
        let mut scan = Scan { numbers: Vec::with_capacity(text.len() / 2 + 1), ..Scan::default() };
        vector::scan(&self.engine, text, L::DIALECT, &mut scan);
        let grouped_word = scan.tight_comma.then(|| plain::grouped_word(text)).flatten();
        Chunk { bytes: text.to_vec(), scan, extent: Place::START.after(text), grouped_word }
    }
}

fn run<L: Layout, T: Send + 'static>(
    source: Source,
    options: &Options,
    work: impl Fn(Batch<L::Number>) -> T + Send + Sync + 'static,
    mut deliver: impl FnMut(T) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let turns =
        Mutex::new(Turns { framer: Framer::<L>::new(options), chunk: 0, yields: 0, over: false });
    let shared = Arc::new(Shared {
        engine: options.engine.clone(),
        source: Mutex::new((source, 0)),
        turns,
        turn_taken: Condvar::new(),
        work,
    });
    let mut held = Vec::new();
    let mut hand_over = |Yield { items, ending }: Yield<T>| {
        let (doubted, mut sure): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.0);
        held.extend(doubted);
        if matches!(ending, Some(Ok(()))) {
            sure.append(&mut held);
        }
        sure.into_iter().try_for_each(|(_, item)| deliver(item)).err().map(Err).or(ending)
    };

    let (mut buffer, mut threads) = (Vec::new(), 1);
    while threads == 1 {
        if let Some(outcome) =
            shared.step(&mut buffer).flatten().and_then(|(_, found)| hand_over(found))
        {
            return outcome;
        }
        threads =
            options.engine.threads(lock(&shared.source).0.read, PARALLEL_BYTES).min(MOST_THREADS);
    }

    // Not scoped, and not the caller: a thread may be waiting on a pipe when a fault ends the run.
    let (sender, receiver) = mpsc::sync_channel(1);
    let mut next = lock(&shared.turns).yields;
    for sender in std::iter::repeat_n(sender, threads) {
        let shared = shared.clone();
        std::thread::spawn(move || {
            let mut buffer = Vec::new();
            std::iter::from_fn(|| shared.step(&mut buffer))
                .flatten()
                .try_for_each(|found| sender.send(found).ok())
        });
    }
    let mut early = BTreeMap::new();
    loop {
        early.extend([receiver.recv().expect("some thread yields the ending")]);
        while let Some(found) = early.remove(&next) {
            if let Some(outcome) = hand_over(found) {
                return outcome;
            }
            next += 1;
        }
    }
}
