//! The quadratic DP: the cubic one's inner loop is a running minimum per start and per end.

use crate::{Engine, Error};

pub(super) fn value(engine: &Engine, row: &[i64]) -> Result<i64, Error> {
    super::magnitude(row)?;
    let prefix = super::prefix_sums(row, row.len());
    let len = row.len();
    let mut least_by_end = vec![0; len + 1];
    let mut best = 0;
    for start in (0..len).rev() {
        let mut least_by_start = 0;
        for (least, sum) in least_by_end[start + 1..].iter_mut().zip(&prefix[start + 1..]) {
            best = sum - prefix[start] - least_by_start.min(*least);
            *least = best.min(*least);
            least_by_start = best.min(least_by_start);
        }
        engine.report(len - start, len);
    }
    Ok(best - (prefix[len] - best))
}
