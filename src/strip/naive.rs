//! The textbook solutions: a table of Grundy values for runs, and a shortest path.

use super::{Run, Strip};
use crate::{Cell, Engine};

pub(super) fn mover_wins(engine: &Engine, strip: &Strip) -> bool {
    const KINDS: [(Option<usize>, Option<usize>); 4] =
        [(None, None), (None, Some(0)), (Some(0), Some(0)), (Some(0), Some(1))];
    let kind = |run: Run| {
        usize::from(run.before.is_some())
            + usize::from(run.after.is_some())
            + usize::from(run.changes_row())
    };
    let longest = strip.runs().map(|run| run.len).max().unwrap_or(0);
    let mut grundy = vec![[0; 4]; longest + 1];
    for len in 1..=longest {
        for (index, (before, after)) in KINDS.into_iter().enumerate() {
            let run = Run { start: 0, len, before, after };
            let mut reached = vec![false; 2 * len + 2];
            for offset in 0..len {
                for [left, right] in (0..2).filter_map(|row| run.split(offset, row)) {
                    reached[grundy[left.len][kind(left)] ^ grundy[right.len][kind(right)]] = true;
                }
            }
            grundy[len][index] = reached.iter().take_while(|&&reached| reached).count();
        }
        engine.report(len, longest);
    }
    strip.runs().fold(0, |sum, run| sum ^ grundy[run.len][kind(run)]) != 0
}

/// Every white cell but those of a shortest path.
pub(super) fn most_blackened(strip: &Strip) -> u64 {
    const BLOCKED: u64 = u64::MAX / 2;
    let (mut whites, mut shortest) = (0, [0_u64; 2]);
    for column in 0..strip.width {
        let black = [0, 1].map(|row| strip.is_black(Cell { row, column }));
        let straight = [0, 1].map(|row| if black[row] { BLOCKED } else { shortest[row] + 1 });
        shortest = [0, 1]
            .map(|row| if black[row] { BLOCKED } else { straight[row].min(straight[1 - row] + 1) });
        whites += u64::from(!black[0]) + u64::from(!black[1]);
    }
    whites - shortest[0].min(shortest[1])
}
