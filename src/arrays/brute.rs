//! The oracle: plays every move.

use super::Player;
use std::collections::HashMap;

/// The three entries of a column, each with whether it is changeable.
pub(super) type Entries = [(u64, bool); 3];

#[derive(Default)]
pub(super) struct Search(HashMap<(Vec<Entries>, Player), Player>);

pub(super) fn other(player: Player) -> Player {
    if player == Player::Tweek { Player::Craig } else { Player::Tweek }
}

pub(super) fn is_balanced(columns: &[Entries]) -> bool {
    columns.iter().all(|[a, b, c]| a.0 + b.0 == c.0)
}

/// The columns after a move, if it is legal.
pub(super) fn play(columns: &[Entries], array: usize, column: usize) -> Option<Vec<Entries>> {
    let mut next = columns.to_vec();
    let (value, changeable) = &mut next[column][array];
    *value = value.checked_sub(1).filter(|_| *changeable)?;
    Some(next)
}

pub(super) fn options(columns: &[Entries]) -> Vec<Vec<Entries>> {
    (0..3 * columns.len()).filter_map(|entry| play(columns, entry % 3, entry / 3)).collect()
}

impl Search {
    pub(super) fn winner(&mut self, columns: &[Entries], mover: Player) -> Player {
        if let Some(&known) = self.0.get(&(columns.to_vec(), mover)) {
            return known;
        }
        let winner = match options(columns) {
            _ if is_balanced(columns) => Player::Tweek,
            options if options.is_empty() => Player::Craig,
            options if options.iter().any(|next| self.winner(next, other(mover)) == mover) => mover,
            _ => other(mover),
        };
        self.0.insert((columns.to_vec(), mover), winner);
        winner
    }
}
