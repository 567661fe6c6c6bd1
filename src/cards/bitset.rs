//! Who holds each card, as bitsets, and the sweeps over them in order of value.

use super::{Deal, Fraction, HIDDEN};
use crate::engine::join;
use crate::{Engine, Error, bits};
use fearless_simd::dispatch;
use smallvec::{SmallVec, smallvec};

const PARALLEL_CARDS: usize = 1 << 17;
/// Hidden cards write nothing to these words in turn, which is quicker than a branch or one word.
const IDLE_WORDS: usize = 8;

/// Bit `card − 1` for each card; inline up to 256 cards a hand.
type Cards = SmallVec<[u64; IDLE_WORDS]>;

pub(super) struct Owners {
    hand_size: usize,
    held: Cards,
    known: Cards,
}

/// The set of `cards` and how many are shown, if those are all in the deck.
#[inline(always)]
fn mark(cards: &[u32], deck: usize, may_hide: bool) -> Option<(Cards, usize)> {
    let mut set: Cards = smallvec![0; deck.div_ceil(64).max(IDLE_WORDS)];
    let (words, mut shown) = (&mut set[..], 0);
    for (index, &card) in cards.iter().enumerate() {
        let is_shown = !may_hide || card != HIDDEN;
        let place = std::hint::select_unpredictable(
            is_shown,
            card.wrapping_sub(1) as usize,
            index % IDLE_WORDS * 64,
        );
        if is_shown & (place >= deck) {
            return None;
        }
        words[place / 64] |= u64::from(is_shown) << (place % 64);
        shown += usize::from(is_shown);
    }
    Some((set, shown))
}

impl Owners {
    pub(super) fn new(engine: &Engine, deal: Deal<'_>, may_hide: bool) -> Result<Self, Error> {
        let deck = deal.deck()?;
        let marked = join(
            engine.threads(deal.hand.len(), PARALLEL_CARDS) > 1,
            || dispatch!(engine.level, _ => mark(deal.hand, deck, false)),
            || dispatch!(engine.level, _ => mark(deal.rival, deck, may_hide)),
        );
        let (Some((held, ours)), Some((known, his))) = marked else {
            return Err(deal.fault(may_hide));
        };
        let distinct: u32 = dispatch!(engine.level, _ => held.iter().zip(&known).map(|(held, known)| (held | known).count_ones()).sum());
        if distinct as usize == ours + his {
            Ok(Self { hand_size: ours, held, known })
        } else {
            Err(deal.fault(may_hide))
        }
    }

    pub(super) fn best_expectation(self, engine: &Engine) -> Fraction {
        dispatch!(engine.level, _ => self.sweep())
    }

    #[inline(always)]
    fn sweep(&self) -> Fraction {
        // A card is spare if every known card under it is already beaten.
        let mut spare = self.held.clone();
        let (mut known_below, mut beaten) = (0, 0);
        for (spare, &known) in spare.iter_mut().zip(&self.known) {
            for bit in bits::ones(*spare) {
                let beats =
                    beaten < known_below + (known & bits::lowest(bit)).count_ones() as usize;
                beaten += usize::from(beats);
                *spare ^= u64::from(beats) << bit;
            }
            known_below += known.count_ones() as usize;
        }
        let (mut thrown, mut hidden_below, mut pairs) = (known_below - beaten, 0, 0);
        for ((&spare, held), known) in spare.iter().zip(&self.held).zip(&self.known) {
            let hidden = !(held | known);
            for bit in bits::ones(spare) {
                match thrown.checked_sub(1) {
                    Some(fewer) => thrown = fewer,
                    None => {
                        pairs += hidden_below + u64::from((hidden & bits::lowest(bit)).count_ones())
                    }
                }
            }
            hidden_below += u64::from(hidden.count_ones());
        }
        Fraction::expected(beaten, pairs, self.hand_size - known_below)
    }

    pub(super) fn best_order(&self, rival: &[u32]) -> Vec<u32> {
        // Our reply to each known card, by its place in the deck.
        let mut replies = vec![0; 2 * rival.len()];
        let (mut unbeaten, mut spare) = (Vec::new(), Vec::new());
        for place in
            bits::all_ones(self.held.iter().zip(&self.known).map(|(held, known)| held | known))
        {
            if bits::get(&self.known, place) {
                unbeaten.push(place);
            } else if let Some(beaten) = unbeaten.pop() {
                replies[beaten] = place as u32 + 1;
            } else {
                spare.push(place as u32 + 1);
            }
        }
        let mut spare = spare.into_iter();
        unbeaten.into_iter().zip(&mut spare).for_each(|(place, card)| replies[place] = card);
        rival
            .iter()
            .filter_map(|&card| {
                if card == HIDDEN { spare.next() } else { Some(replies[card as usize - 1]) }
            })
            .collect()
    }
}
