//! Numbers the positions up to given pile sizes so that every move leads to a lower number.

/// How many positions there are up to `largest`, or `u64::MAX`.
pub(super) fn positions(largest: &[u64]) -> u64 {
    largest.iter().fold(1, |product, pile| product.saturating_mul(pile.saturating_add(1)))
}

/// The sum of `piles`, or `u64::MAX`.
pub(super) fn stones(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |sum, &pile| sum.saturating_add(pile))
}

/// A walk through all positions, the last pile changing fastest.
pub(super) struct Space {
    largest: Vec<usize>,
    /// How much one stone of each pile adds to a position's number.
    pub(super) strides: Vec<usize>,
    /// How much one stone on every pile adds.
    pub(super) diagonal: usize,
    pub(super) len: usize,
    /// The piles of the current position.
    pub(super) piles: Vec<usize>,
}

impl Space {
    pub(super) fn new(largest: impl IntoIterator<Item = u64>) -> Self {
        let largest: Vec<usize> = largest.into_iter().map(|pile| pile as usize).collect();
        let (mut strides, mut len) = (vec![0; largest.len()], 1);
        for (stride, pile) in strides.iter_mut().zip(&largest).rev() {
            *stride = len;
            len *= pile + 1;
        }
        Self {
            diagonal: strides.iter().sum(),
            piles: vec![0; largest.len()],
            largest,
            strides,
            len,
        }
    }

    /// The walk that ends at a position equivalent to `piles`.
    pub(super) fn ending_at(piles: &[u64]) -> Self {
        // One empty pile does the work of many.
        Self::new(
            piles
                .contains(&0)
                .then_some(0)
                .into_iter()
                .chain(piles.iter().copied().filter(|&pile| pile > 0)),
        )
    }

    /// The most that can be taken from every pile of the current position.
    #[inline]
    pub(super) fn smallest(&self) -> usize {
        self.piles.iter().copied().min().unwrap_or(0)
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        for (pile, &largest) in self.piles.iter_mut().zip(&self.largest).rev() {
            if *pile < largest {
                *pile += 1;
                return;
            }
            *pile = 0;
        }
    }
}
