//! The table of losses, found from the moves alone, a word of positions at a time.
//!
//! The largest pile runs along the bits of a *line*. The next largest picks a line of a *plane*, and
//! the others pick the plane. Each direction of play keeps a plane of the sizes that it rules out.

use super::Move;
use super::space::{self, Space};
use crate::buffer::Buffer;
use crate::{Engine, Error, Limit, Unit};
use fearless_simd::dispatch;

pub(super) const MEMORY: Limit = Unit::TableBytes.up_to(1 << 30);
const WORK: Limit = Unit::TableSteps.up_to(1 << 35);

/// Marks a line whose loss lies beyond the table.
const NO_LOSS: u32 = u32::MAX;

/// The shape of a table, known before it is built.
pub(super) struct Layout {
    /// The pile along the lines, if there is any pile.
    along: Option<usize>,
    /// The piles that pick a line, smallest first.
    order: Vec<usize>,
    /// Their sizes.
    others: Vec<u64>,
    /// The largest size along a line that can lose.
    longest: u64,
}

impl Layout {
    pub(super) fn of(largest: &[u64]) -> Self {
        let mut order = space::essential(largest);
        let along = order.pop();
        let others: Vec<u64> = order.iter().map(|&pile| largest[pile]).collect();
        // Each other move rules out one size at most, so a line has had its loss by then.
        let moves = space::stones(&others).saturating_add(others.first().copied().unwrap_or(0));
        Self { longest: along.map_or(0, |pile| largest[pile]).min(moves), along, order, others }
    }

    fn words(&self) -> u64 {
        self.longest / 64 + 1
    }

    pub(super) fn bytes(&self) -> u64 {
        // The lines of one size of the first pile are alive at once, in at most six bitsets.
        let live_words =
            space::positions(self.others.get(1..).unwrap_or_default()).saturating_mul(self.words());
        space::positions(&self.others)
            .saturating_mul(4)
            .saturating_add(live_words.saturating_mul(48))
    }
}

/// Who wins every position up to given pile sizes.
#[derive(Clone, Debug)]
pub struct Table {
    largest: Vec<u64>,
    along: Option<usize>,
    /// How much a stone of each pile adds to a line's number; nothing for the pile along it.
    strides: Vec<usize>,
    /// The size at which each line has its loss.
    losses: Buffer<u32>,
}

impl Table {
    /// Solves every position whose piles are at most `largest`.
    ///
    /// For k piles of size a, takes O(k·aᵏ/64) time and O(aᵏ⁻¹) memory.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if it needs over 1 GiB or 2³⁵ steps. Three piles of 8,000, four of 600
    /// and six of 44 fit.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(perfect_play::piles::Table::build(&[300; 3])?.losing_count(), 71_611);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn build(largest: &[u32]) -> Result<Self, Error> {
        Self::covering(
            Engine::shared(),
            &largest.iter().map(|&pile| pile.into()).collect::<Vec<u64>>(),
        )
    }

    pub(super) fn covering(engine: &Engine, largest: &[u64]) -> Result<Self, Error> {
        let layout = Layout::of(largest);
        MEMORY.admit("bitset", layout.bytes())?;
        let lines = space::positions(&layout.others);
        WORK.admit("bitset", lines * layout.words() * (layout.others.len() as u64 + 1))?;
        let mut strides = vec![0; largest.len()];
        for (&pile, stride) in
            layout.order.iter().zip(Space::new(layout.others.iter().copied()).strides)
        {
            strides[pile] = stride;
        }
        let mut losses = Buffer::zeroed(lines as usize);
        dispatch!(engine.level, _ => find_losses(engine, &layout, &mut losses));
        Ok(Self { largest: largest.to_vec(), along: layout.along, strides, losses })
    }

    /// How many positions of the table the mover loses, in O(aᵏ⁻¹) time. Piles are ordered, so
    /// (1, 2) and (2, 1) both count.
    ///
    /// ```
    /// assert_eq!(perfect_play::piles::Table::build(&[2, 2])?.losing_count(), 3);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn losing_count(&self) -> u64 {
        self.losses.iter().map(|&loss| u32::from(loss != NO_LOSS)).sum::<u32>().into()
    }

    /// Whether the mover wins from `piles`, or `None` if that is not in the table. O(piles).
    ///
    /// ```
    /// let table = perfect_play::piles::Table::build(&[4; 4])?;
    /// assert_eq!(table.mover_wins(&[1, 1, 3, 4]), Some(false));
    /// assert_eq!(table.mover_wins(&[1, 1, 3, 5]), None);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn mover_wins(&self, piles: &[u32]) -> Option<bool> {
        let within =
            piles.iter().zip(&self.largest).all(|(&pile, &largest)| u64::from(pile) <= largest);
        (within && piles.len() == self.largest.len()).then(|| self.wins(piles))
    }

    /// The size of the longest pile that loses with the other `piles`.
    fn loss<P: Copy + Into<u64>>(&self, piles: &[P]) -> Option<u64> {
        let line =
            piles.iter().zip(&self.strides).map(|(&pile, stride)| pile.into() as usize * stride);
        Some(self.losses[line.sum::<usize>()]).filter(|&loss| loss != NO_LOSS).map(u64::from)
    }

    pub(super) fn wins<P: Copy + Into<u64>>(&self, piles: &[P]) -> bool {
        self.along.is_some_and(|along| self.loss(piles) != Some(piles[along].into()))
    }

    pub(super) fn winning_move(&self, piles: &[u64]) -> Option<Move> {
        let along = self.along?;
        if let Some(loss) = self.loss(piles).filter(|&loss| loss < piles[along]) {
            return Some(Move::One { pile: along, take: piles[along] - loss });
        }
        let others = (0..piles.len()).filter(|&pile| pile != along);
        let from_one =
            others.flat_map(|pile| (1..=piles[pile]).map(move |take| Move::One { pile, take }));
        let from_all = (1..=*piles.iter().min()?).map(|take| Move::All { take });
        from_one.chain(from_all).find(|&turn| {
            let mut next = piles.to_vec();
            match turn {
                Move::One { pile, take } => next[pile] -= take,
                Move::All { take } => next.iter_mut().for_each(|pile| *pile -= take),
            }
            !self.wins(&next)
        })
    }
}

/// Fills in each line's loss.
#[inline(always)]
fn find_losses(engine: &Engine, layout: &Layout, losses: &mut [u32]) {
    let (words, longest) = (layout.words() as usize, layout.longest as usize);
    // With two piles a plane is one line, so that a diagonal step always leaves the plane.
    let (outer, lines, line_step) = match &layout.others[..] {
        [outer @ .., last] if !outer.is_empty() => (outer, *last as usize + 1, 1),
        others => (others, 1, 0),
    };
    let mut space = Space::new(outer.iter().copied());
    let plane = lines * words;
    // Along one pile, the planes alive at once differ only in the piles after it. Planes one
    // diagonal step apart share a slot likewise.
    let mut axes: Vec<Vec<u64>> =
        space.strides.iter().map(|stride| vec![0; stride * plane]).collect();
    let slots = space.diagonal.max(1);
    let mut diagonals = vec![0_u64; slots * plane];
    let (mut blocked, mut found) = (vec![0_u64; plane], vec![0_u64; plane]);
    let mut taken = vec![0_u64; words];

    for (index, losses) in losses.chunks_exact_mut(lines).enumerate() {
        let diagonal = &mut diagonals[index % slots * plane..][..plane];
        if space.smallest() == 0 {
            blocked.fill(0);
        } else {
            step_diagonal(diagonal, &mut blocked, line_step * words);
        }
        diagonal.copy_from_slice(&blocked);
        for ((axis, &pile), stride) in axes.iter_mut().zip(&space.piles).zip(&space.strides) {
            let axis = &mut axis[index % stride * plane..][..plane];
            if pile == 0 {
                axis.fill(0);
            }
            merge(&mut blocked, axis);
        }
        found.fill(0);
        taken.fill(0);
        let planes = blocked.chunks_exact(words).zip(found.chunks_exact_mut(words));
        for (loss, (blocked, found)) in losses.iter_mut().zip(planes) {
            *loss = NO_LOSS;
            for word in 0..words {
                let free = !(taken[word] | blocked[word]);
                if free != 0 {
                    let size = word * 64 + free.trailing_zeros() as usize;
                    if size <= longest {
                        let bit = free & free.wrapping_neg();
                        taken[word] |= bit;
                        found[word] = bit;
                        *loss = size as u32;
                    }
                    break;
                }
            }
        }
        merge(diagonal, &found);
        for (axis, stride) in axes.iter_mut().zip(&space.strides) {
            merge(&mut axis[index % stride * plane..][..plane], &found);
        }
        // No size may step off the end of one line into the start of the next.
        diagonal.chunks_exact_mut(words).for_each(|line| line[words - 1] &= u64::MAX >> 1);
        space.advance();
        engine.report(index, space.len);
    }
}

#[inline(always)]
fn merge(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

/// Moves a plane one step along the diagonal: up one bit, and on by `offset` words.
#[inline(always)]
fn step_diagonal(from: &[u64], to: &mut [u64], offset: usize) {
    let (first_line, to) = to.split_at_mut(offset);
    first_line.fill(0);
    let Some((first, rest)) = to.split_first_mut() else { return };
    *first = from[0] << 1;
    for (to, (same, lower)) in rest.iter_mut().zip(from[1..].iter().zip(from)) {
        *to = same << 1 | lower >> 63;
    }
}
