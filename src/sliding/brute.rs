//! The oracle: slides tiles until no new board turns up.

use super::Direction;
use std::collections::HashSet;

/// Moves the blank from `blank`, if the board allows, and says where to.
pub(super) fn slide(
    board: &mut [u32],
    columns: usize,
    blank: usize,
    direction: Direction,
) -> Option<usize> {
    let to = match direction {
        Direction::Up => blank.checked_sub(columns)?,
        Direction::Down => Some(blank + columns).filter(|&to| to < board.len())?,
        Direction::Left => (!blank.is_multiple_of(columns)).then(|| blank - 1)?,
        Direction::Right => Some(blank + 1).filter(|to| !to.is_multiple_of(columns))?,
    };
    board.swap(blank, to);
    Some(to)
}

pub(super) fn reachable_from(board: &[u32], columns: usize) -> HashSet<Vec<u32>> {
    let (mut seen, mut stack) = (HashSet::new(), vec![board.to_vec()]);
    while let Some(board) = stack.pop() {
        if seen.insert(board.clone()) {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            for direction in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
                let mut next = board.clone();
                stack.extend(slide(&mut next, columns, blank, direction).map(|_| next));
            }
        }
    }
    seen
}
