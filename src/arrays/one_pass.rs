//! One branchless pass, in 64-bit lanes where the values leave room for their sum.

use super::{Position, Signed, Totals};
use crate::Engine;
use fearless_simd::dispatch;

pub(super) fn totals(engine: &Engine, position: Position<'_>) -> Totals {
    dispatch!(engine.level, _ => {
        let ceiling = position.values.iter().fold(0, |bits, values| values.iter().fold(bits, |bits, value| bits | value));
        // No gap passes twice the largest value.
        let fits = ceiling.checked_mul(2 * position.len() as u64).is_some_and(|total| total <= i64::MAX as u64);
        if fits { sum::<i64>(position) } else { sum::<i128>(position) }
    })
}

#[inline(always)]
fn sum<T: Signed>(mut position: Position<'_>) -> Totals {
    // Slices of one known length need no checks in the loop.
    let len = position.len();
    for array in 0..3 {
        position.values[array] = &position.values[array][..len];
        position.changeable[array] = &position.changeable[array][..len];
    }
    let (mut distance, mut fragile, mut least_slack) = (T::from(0), 0, T::GREATEST);
    for index in 0..len {
        let column = position.column::<T>(index);
        distance = distance + column.gap.max(-column.gap);
        fragile += usize::from(column.slack().is_some());
        least_slack = least_slack.min(column.slack().unwrap_or(T::GREATEST));
    }
    Totals { distance: distance.into(), fragile, least_slack: least_slack.into() }
}
