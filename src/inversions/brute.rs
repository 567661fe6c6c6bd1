//! The oracle: bubble sort swaps once for each inversion.

pub(super) fn swaps<T: Ord + Clone>(keys: &[T]) -> u64 {
    let (mut keys, mut swaps) = (keys.to_vec(), 0);
    for unsorted in (1..keys.len()).rev() {
        for index in 0..unsorted {
            if keys[index] > keys[index + 1] {
                keys.swap(index, index + 1);
                swaps += 1;
            }
        }
    }
    swaps
}
