//! The oracle: plays every move.

use std::collections::HashMap;

/// Whether a white path crosses the board, by flood fill.
pub(super) fn has_path(rows: &[Vec<bool>; 2]) -> bool {
    let width = rows[0].len();
    let (mut seen, mut stack) = (rows.clone(), vec![(0, 0), (1, 0)]);
    while let Some((row, column)) = stack.pop() {
        if !std::mem::replace(&mut seen[row][column], true) {
            if column + 1 == width {
                return true;
            }
            stack.extend([(1 - row, column), (row, column.saturating_sub(1)), (row, column + 1)]);
        }
    }
    false
}

#[derive(Default)]
pub(super) struct Search(HashMap<[Vec<bool>; 2], (bool, u64)>);

impl Search {
    /// Whether the mover wins, and the longest game.
    pub(super) fn solve(&mut self, rows: &[Vec<bool>; 2]) -> (bool, u64) {
        if let Some(&known) = self.0.get(rows) {
            return known;
        }
        let (mut wins, mut longest) = (false, 0);
        for (row, column) in (0..rows[0].len()).flat_map(|column| [(0, column), (1, column)]) {
            let mut next = rows.clone();
            if !std::mem::replace(&mut next[row][column], true) && has_path(&next) {
                let (reply_wins, length) = self.solve(&next);
                (wins, longest) = (wins || !reply_wins, longest.max(length + 1));
            }
        }
        self.0.insert(rows.clone(), (wins, longest));
        (wins, longest)
    }
}
