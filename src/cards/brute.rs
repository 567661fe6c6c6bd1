//! The oracle: every order of the hand against every order of the hidden cards.

use super::HIDDEN;

pub(super) fn orders(cards: &[u32]) -> Vec<Vec<u32>> {
    let Some((&last, rest)) = cards.split_last() else { return vec![Vec::new()] };
    let with_last = |order: Vec<u32>| {
        (0..=order.len()).map(move |place| [&order[..place], &[last], &order[place..]].concat())
    };
    orders(rest).into_iter().flat_map(with_last).collect()
}

/// The points that `order` scores over all the games that can happen, and how many those are.
pub(super) fn score(order: &[u32], rival: &[u32]) -> (u64, u64) {
    let hidden: Vec<u32> = (1..=2 * order.len() as u32)
        .filter(|card| !order.contains(card) && !rival.contains(card))
        .collect();
    let (mut points, mut games) = (0, 0);
    for mut drawn in orders(&hidden) {
        for (&ours, &his) in order.iter().zip(rival) {
            points += u64::from(ours > if his == HIDDEN { drawn.pop().unwrap() } else { his });
        }
        games += 1;
    }
    (points, games)
}
