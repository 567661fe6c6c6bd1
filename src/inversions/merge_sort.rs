//! A branchless merge sort: a key from the right half passes all that remain of the left.

/// Runs this short are sorted by ranking every key, which has no branch to mispredict.
pub(super) const RANKED: usize = 8;

/// Sorts into `sorted`, which starts as a copy of `spare`, and counts the inversions.
pub(super) fn count<T: Copy>(
    sorted: &mut [T],
    spare: &mut [T],
    less: &mut impl FnMut(&T, &T) -> bool,
) -> u64 {
    let mut inversions = 0;
    if sorted.len() <= RANKED {
        let mut ranks = [0; RANKED];
        for later in 1..spare.len() {
            for earlier in 0..later {
                let inverted = usize::from(less(&spare[later], &spare[earlier]));
                ranks[earlier] += inverted;
                ranks[later] += 1 - inverted;
                inversions += inverted as u64;
            }
        }
        spare.iter().zip(ranks).for_each(|(&key, rank)| sorted[rank] = key);
        return inversions;
    }
    let half = sorted.len() / 2;
    let ((left, right), (spare_left, spare_right)) =
        (spare.split_at_mut(half), sorted.split_at_mut(half));
    inversions = count(left, spare_left, less) + count(right, spare_right, less);
    let (mut from_left, mut from_right) = (0, 0);
    while from_left < left.len() && from_right < right.len() {
        let (first, second) = (left[from_left], right[from_right]);
        let passes = less(&second, &first);
        sorted[from_left + from_right] = std::hint::select_unpredictable(passes, second, first);
        inversions += u64::from(passes) * (half - from_left) as u64;
        from_right += usize::from(passes);
        from_left += usize::from(!passes);
    }
    let rest = if from_left < left.len() { &left[from_left..] } else { &right[from_right..] };
    sorted[from_left + from_right..].copy_from_slice(rest);
    inversions
}
