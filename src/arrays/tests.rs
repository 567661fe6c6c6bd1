use super::brute::{self, Entries};
use super::*;
use crate::testing::{check_variants, seeded};

/// Checks every variant, and returns the winning move.
fn check(columns: &[Entries], mover: Player, expected: Player) -> Option<Move> {
    let values =
        [0, 1, 2].map(|array| columns.iter().map(|column| column[array].0).collect::<Vec<_>>());
    let flags =
        [0, 1, 2].map(|array| columns.iter().map(|column| column[array].1).collect::<Vec<_>>());
    let position = Position {
        values: values.each_ref().map(Vec::as_slice),
        changeable: flags.each_ref().map(Vec::as_slice),
        mover,
    };
    check_variants::<GameOfArrays>(position, &expected);
    winning_move(position).unwrap()
}

#[test]
fn variants_and_moves_match_the_brute_force() {
    let mut search = brute::Search::default();
    seeded(8000, |rng| {
        let len = rng.usize(..4);
        let most = [0, 6, 3, 2][len];
        let mut columns: Vec<Entries> =
            (0..len).map(|_| [0; 3].map(|_| (rng.u64(..=most), rng.u8(..3) > 0))).collect();
        let mover = if rng.bool() { Player::Tweek } else { Player::Craig };
        let expected = search.winner(&columns, mover);
        match check(&columns, mover, expected) {
            Some(Move { array, column }) => {
                assert!(!brute::is_balanced(&columns));
                assert_eq!(
                    search.winner(
                        &brute::play(&columns, array, column).unwrap(),
                        brute::other(mover)
                    ),
                    mover
                );
            }
            None => assert!(
                expected != mover
                    || brute::is_balanced(&columns)
                    || brute::options(&columns).is_empty()
            ),
        }
        // Settled columns change nothing, but fill the vector lanes, and huge ones need 128 bits.
        let settled = (u64::MAX >> rng.u32(..64), false);
        for _ in 0..rng.usize(..40) {
            columns.insert(rng.usize(..=columns.len()), [settled, (0, true), settled]);
        }
        check(&columns, mover, expected);
    });
}

#[test]
fn traps_of_published_solutions() {
    check(&[[(1, true), (2, false), (1, false)]], Player::Tweek, Player::Craig);
    check(&[[(1, true), (0, false), (1, false)]; 2], Player::Tweek, Player::Tweek);
}

#[test]
fn the_largest_values_do_not_wrap() {
    let most = u64::MAX;
    check(&[[(most, false), (1, false), (0, false)]], Player::Tweek, Player::Craig);
    check(&[[(most, true), (most, true), (1, false)]], Player::Craig, Player::Tweek);
    check(&[[(1 << 62, true), (1 << 62, true), (1, false)]; 4], Player::Craig, Player::Craig);
}
