//! The full table: each position tries moves until one leads to a loss.

use super::space::Space;
use crate::{Engine, Error};

pub(super) fn mover_wins(engine: &Engine, piles: &[u64]) -> Result<bool, Error> {
    let mut space = Space::ending_at(piles);
    let mut wins = vec![false; space.len];
    for index in 0..space.len {
        let reaches_loss =
            |most: usize, stride: usize| (1..most + 1).any(|take| !wins[index - take * stride]);
        wins[index] = space
            .piles
            .iter()
            .zip(&space.strides)
            .rev()
            .any(|(&pile, &stride)| reaches_loss(pile, stride))
            || reaches_loss(space.smallest(), space.diagonal);
        space.advance();
        engine.report(index, space.len);
    }
    Ok(wins[space.len - 1])
}
