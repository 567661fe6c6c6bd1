//! The strategy as stated, searching the hand afresh for each card.

use super::{Deal, Fraction, HIDDEN};
use crate::{Engine, Error};

pub(super) fn check(deal: Deal<'_>, may_hide: bool) -> Result<(), Error> {
    let mut seen = vec![false; deal.deck()?];
    let is_new = |card: u32| {
        seen.get_mut(card.wrapping_sub(1) as usize)
            .is_some_and(|seen| !std::mem::replace(seen, true))
    };
    if deal.shown(may_hide).flatten().all(is_new) { Ok(()) } else { Err(deal.fault(may_hide)) }
}

pub(super) fn best_expectation(engine: &Engine, deal: Deal<'_>) -> Result<Fraction, Error> {
    check(deal, true)?;
    let mut hand = deal.hand.to_vec();
    hand.sort_unstable();
    let (mut sure, mut lost) = (0, 0);
    for (turn, &card) in deal.rival.iter().enumerate().filter(|&(_, &card)| card != HIDDEN) {
        match hand.iter().position(|&ours| ours > card) {
            Some(place) => {
                hand.remove(place);
                sure += 1;
            }
            None => lost += 1,
        }
        engine.report(turn, deal.rival.len());
    }
    let is_hidden = |card: &u32| !deal.hand.contains(card) && !deal.rival.contains(card);
    let hidden: Vec<u32> = (1..=deal.deck()? as u32).filter(is_hidden).collect();
    let pairs =
        hand[lost..].iter().map(|ours| hidden.iter().filter(|&card| card < ours).count() as u64);
    Ok(Fraction::expected(sure, pairs.sum(), hidden.len()))
}
