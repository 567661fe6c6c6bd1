//! The oracle: plays every move, remembering the positions that it has seen.

use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Search(HashMap<Vec<u64>, u32>);

impl Search {
    /// The Grundy value, which is 0 where the mover loses.
    pub(super) fn grundy(&mut self, piles: &[u64]) -> u32 {
        if let Some(&value) = self.0.get(piles) {
            return value;
        }
        let mut options = Vec::new();
        for pile in 0..piles.len() {
            let mut next = piles.to_vec();
            for left in 0..piles[pile] {
                next[pile] = left;
                options.push(self.grundy(&next));
            }
        }
        for take in 1..=piles.iter().copied().min().unwrap_or(0) {
            options.push(self.grundy(&piles.iter().map(|pile| pile - take).collect::<Vec<_>>()));
        }
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        self.0.insert(piles.to_vec(), value);
        value
    }
}
