//! Grundy values of Wythoff's game, placed one value at a time.
//!
//! A mex per cell reads bitsets as long as the values are large. The cells of one value instead form
//! a pattern like Wythoff's losing pairs: each size not yet paired takes the smallest gap whose
//! diagonal, partner and cell are all free. That gap is nearly always in the first word tried.

use crate::buffer::Buffer;
use crate::{Engine, Error, Limit, Unit, bits};
use fearless_simd::dispatch;

/// Values reach twice the pile size and are stored in 16 bits.
const LARGEST: Limit = Unit::Stones.up_to(30_000);

/// The Grundy values of Wythoff's game, for use in sums of games.
#[derive(Clone, Debug)]
pub struct WythoffGrundy {
    sizes: usize,
    /// By smaller pile, then by gap.
    values: Buffer<u16>,
}

impl WythoffGrundy {
    /// Computes the values for both piles up to `largest`, in O(largest²) time in practice and
    /// largest² bytes.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] past 30,000.
    ///
    /// # Examples
    ///
    /// ```
    /// let table = perfect_play::piles::WythoffGrundy::build(5)?;
    /// let row: Vec<u32> = (0..=5).filter_map(|pile| table.get(1, pile)).collect();
    /// assert_eq!(row, [1, 2, 0, 4, 5, 3]);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn build(largest: u32) -> Result<Self, Error> {
        Self::build_on(Engine::shared(), largest)
    }

    pub(super) fn build_on(engine: &Engine, largest: u32) -> Result<Self, Error> {
        LARGEST.admit("WythoffGrundy", largest.into())?;
        let sizes = largest as usize + 1;
        let mut values = Buffer::zeroed(row_start(sizes, sizes));
        dispatch!(engine.level, _ => place_values(sizes, &mut values));
        Ok(Self { sizes, values })
    }

    /// The value of two piles, or `None` if either is beyond the table. O(1).
    ///
    /// ```
    /// let table = perfect_play::piles::WythoffGrundy::build(5)?;
    /// assert_eq!((table.get(3, 5), table.get(3, 6)), (Some(0), None));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    #[inline]
    pub fn get(&self, first: u32, second: u32) -> Option<u32> {
        let (small, large) = (first.min(second) as usize, first.max(second) as usize);
        (large < self.sizes)
            .then(|| self.values[row_start(self.sizes, small) + large - small].into())
    }
}

#[inline(always)]
fn row_start(sizes: usize, small: usize) -> usize {
    small * (2 * sizes + 1 - small) / 2
}

#[inline(always)]
fn place_values(sizes: usize, values: &mut [u16]) {
    let words = sizes / 64 + 1;
    // Per smaller pile, the gaps that have a value, and the first that has none.
    let mut filled = vec![0_u64; sizes * words];
    let mut first_open = vec![0_usize; sizes];
    let (mut paired, mut gaps) = (vec![0_u64; 2 * words + 1], vec![0_u64; words]);
    let mut unfinished: Vec<u64> =
        (0..words).map(|word| bits::lowest(sizes.saturating_sub(word * 64))).collect();
    let mut value = 0;
    while unfinished.iter().any(|&word| word != 0) {
        paired.fill(0);
        gaps.fill(0);
        let mut first_gaps = 0;
        for block in 0..words {
            let mut waiting = unfinished[block] & !paired[block];
            while waiting != 0 {
                let small = block * 64 + waiting.trailing_zeros() as usize;
                let filled = &mut filled[small * words..][..words];
                for word in first_gaps.max(first_open[small] / 64)..words {
                    let free =
                        !(gaps[word] | filled[word] | bits::window(&paired, small + word * 64));
                    if free == 0 {
                        continue;
                    }
                    let gap = word * 64 + free.trailing_zeros() as usize;
                    if small + gap < sizes {
                        let bit = free & free.wrapping_neg();
                        gaps[word] |= bit;
                        filled[word] |= bit;
                        bits::set(&mut paired, small + gap);
                        values[row_start(sizes, small) + gap] = value;
                        let mut open = first_open[small] / 64;
                        while filled[open] == u64::MAX {
                            open += 1;
                        }
                        first_open[small] = open * 64 + filled[open].trailing_ones() as usize;
                        if small + first_open[small] == sizes {
                            unfinished[block] &= !(1 << (small % 64));
                        }
                        while gaps[first_gaps] == u64::MAX {
                            first_gaps += 1;
                        }
                    }
                    break;
                }
                waiting &= (waiting - 1) & !paired[block];
            }
        }
        value += 1;
    }
}
