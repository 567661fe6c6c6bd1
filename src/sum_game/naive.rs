//! The cubic DP: on each stretch, try everything that the mover can leave behind.

use crate::{Engine, Error};

pub(super) fn value(engine: &Engine, row: &[i64]) -> Result<i64, Error> {
    super::magnitude(row)?;
    let prefix = super::prefix_sums(row, row.len());
    let len = row.len();
    // The mover's best total on `start..end`.
    let mut best = vec![vec![0; len + 1]; len + 1];
    for length in 1..=len {
        for start in 0..=len - length {
            let end = start + length;
            let left_over = (start + 1..end).map(|cut| best[cut][end].min(best[start][cut]));
            best[start][end] = prefix[end] - prefix[start] - left_over.fold(0, i64::min);
        }
        engine.report(length, len);
    }
    Ok(best[0][len] - (prefix[len] - best[0][len]))
}
