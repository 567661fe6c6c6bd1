//! Each position keeps a prefix count of the losses along every direction of play.
//!
//! No count passes one, since a loss never follows a loss, so a position's counts are the bits of a
//! word: one for the diagonal, and one per pile.

use super::space::Space;
use crate::{Engine, Error};

pub(super) fn mover_wins(engine: &Engine, piles: &[u64]) -> Result<bool, Error> {
    let mut space = Space::ending_at(piles);
    // No count is read from further back than one step along the diagonal.
    let window = (space.diagonal + 1).next_power_of_two();
    let mut counts = vec![0_u32; window];
    let mut losses_behind = 0;
    for index in 0..space.len {
        let behind = |stride: usize| counts[(index - stride) & (window - 1)];
        losses_behind = if space.smallest() > 0 { behind(space.diagonal) & 1 } else { 0 };
        for (axis, (&pile, &stride)) in space.piles.iter().zip(&space.strides).enumerate() {
            if pile > 0 {
                losses_behind |= behind(stride) & (2 << axis);
            }
        }
        counts[index & (window - 1)] = if losses_behind == 0 { u32::MAX } else { losses_behind };
        space.advance();
        engine.report(index, space.len);
    }
    Ok(losses_behind != 0)
}
