//! The formulas for one run, summed over the runs.

use super::{Run, Strip};
use crate::Cell;

#[inline]
fn value(run: Run) -> usize {
    if run.before.is_some() != run.after.is_some() { run.len } else { run.room() % 2 }
}

pub(super) fn grundy(strip: &Strip) -> usize {
    strip.runs().fold(0, |sum, run| sum ^ value(run))
}

pub(super) fn most_blackened(strip: &Strip) -> u64 {
    strip.runs().map(|run| run.room() as u64).sum()
}

/// A move to the value 0 from a strip whose value is `sum`. A run can reach every smaller value.
pub(super) fn winning_move(strip: &Strip, sum: usize) -> Option<Cell> {
    let run = strip.runs().take_while(|_| sum != 0).find(|&run| value(run) ^ sum < value(run))?;
    let wins = |offset, row| {
        run.split(offset, row)
            .is_some_and(|[left, right]| value(left) ^ value(right) == value(run) ^ sum)
    };
    (0..run.len).find_map(|offset| {
        Some(Cell { row: (0..2).find(|&row| wins(offset, row))?, column: run.start + offset })
    })
}
