//! A Fenwick tree counts the greater ranks seen so far.

use super::Parity;
use crate::Engine;

pub(super) fn count(keys: &[i64]) -> u64 {
    let mut sorted: Vec<(i64, u32)> = keys.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    // A permutation and its inverse have the same inversions.
    count_permutation(sorted.iter().map(|&(_, index)| index))
}

pub(crate) fn parity(_: &Engine, values: &[u32]) -> Option<Parity> {
    super::is_permutation(values).then(|| Parity::of(count_permutation(values.iter().copied())))
}

fn count_permutation(values: impl ExactSizeIterator<Item = u32>) -> u64 {
    let mut tree = vec![0_u32; values.len() + 1];
    let mut inversions = 0;
    for value in values {
        let mut node = value as usize + 1;
        while node < tree.len() {
            inversions += u64::from(tree[node]);
            node += node & node.wrapping_neg();
        }
        node = value as usize;
        while node > 0 {
            tree[node] += 1;
            node &= node - 1;
        }
    }
    inversions
}
