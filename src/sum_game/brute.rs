//! The oracle: tries every move.

pub(super) fn value(row: &[i64]) -> i128 {
    let total = |numbers: &[i64]| numbers.iter().map(|&number| i128::from(number)).sum::<i128>();
    let leads = (1..=row.len()).flat_map(|count| {
        let (taken, rest) = row.split_at(count);
        let (other_rest, other_taken) = row.split_at(row.len() - count);
        [total(taken) - value(rest), total(other_taken) - value(other_rest)]
    });
    leads.max().unwrap_or(0)
}
