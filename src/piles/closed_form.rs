//! Nim's XOR and Wythoff's golden ratio, in exact integers.

use super::Move;

/// Whether the mover wins, where a formula is known.
pub(super) fn mover_wins(piles: &[u64]) -> Option<bool> {
    match *piles {
        [a, b] => Some(u128::from(a.min(b)) != times_phi(a.abs_diff(b))),
        _ if piles.len() % 2 == 1 || piles.is_empty() || piles.contains(&0) => {
            Some(nim_sum(piles) != 0)
        }
        _ => None,
    }
}

/// The winning move from a position that [`mover_wins`] says is won.
pub(super) fn winning_move(piles: &[u64]) -> Option<Move> {
    let &[a, b] = piles else {
        let sum = nim_sum(piles);
        let pile = piles.iter().position(|&pile| pile ^ sum < pile)?;
        return Some(Move::One { pile, take: piles[pile] - (piles[pile] ^ sum) });
    };
    let (small, large) = (a.min(b), a.max(b));
    let same_gap = times_phi(large - small);
    if same_gap < u128::from(small) {
        return Some(Move::All { take: small - same_gap as u64 });
    }
    // Every size belongs to one losing pair: its partner is next to small·φ or small/φ.
    let above = times_phi(small);
    let mut partners = [above + 1, above - u128::from(small)]
        .into_iter()
        .filter_map(|size| u64::try_from(size).ok());
    let partner =
        partners.find(|&size| size < large && mover_wins(&[small, size]) == Some(false))?;
    Some(Move::One { pile: usize::from(b == large), take: large - partner })
}

fn nim_sum(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |sum, pile| sum ^ pile)
}

/// ⌊kφ⌋, as k + ⌊k/φ⌋. For positive m, m < k/φ exactly when m(m + k) < k².
fn times_phi(k: u64) -> u128 {
    /// ⌊2⁶⁴/φ⌋, which makes the estimate exact or one too low.
    const INVERSE_PHI: u128 = 0x9E37_79B9_7F4A_7C15;
    let k = u128::from(k);
    let estimate = (k * INVERSE_PHI) >> 64;
    let next = estimate + 1;
    k + estimate + u128::from(next.checked_mul(next + k).is_some_and(|product| product < k * k))
}
