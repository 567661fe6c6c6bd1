//! The moves that win the race.

use super::{Column, Move, Player, Position};

/// A winning move, for a mover who is known to win.
pub(super) fn best_move(position: Position<'_>) -> Option<Move> {
    if position.mover == Player::Tweek {
        return shrinking_move(position);
    }
    let weakest = columns(position)
        .filter_map(|(index, column)| Some((column.slack()?, index, column.residue > 0)))
        .min();
    let push = weakest.and_then(|(_, index, upward)| nudge(position, index, upward));
    push.or_else(|| {
        (0..position.len()).find_map(|index| {
            nudge(position, index, true).or_else(|| nudge(position, index, false))
        })
    })
}

/// Tweek's move: shrink a gap that is not fragile, or else the largest that is.
pub(super) fn shrinking_move(position: Position<'_>) -> Option<Move> {
    let open = columns(position).filter(|(_, column)| column.gap != 0);
    let (index, column) = open.max_by_key(|(_, column)| (column.residue == 0, column.gap.abs()))?;
    nudge(position, index, column.gap < 0)
}

fn columns(position: Position<'_>) -> impl Iterator<Item = (usize, Column)> {
    (0..position.len()).map(move |index| (index, position.column(index)))
}

/// A legal move that raises the column's gap, or one that lowers it.
fn nudge(position: Position<'_>, column: usize, upward: bool) -> Option<Move> {
    let mut arrays = if upward { 2..3 } else { 0..2 };
    let array = arrays
        .find(|&array| position.changeable[array][column] && position.values[array][column] > 0)?;
    Some(Move { array, column })
}
