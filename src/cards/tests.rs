use super::*;
use crate::testing::{check_variants, permutation, seeded};
use fastrand::Rng;

fn deal(rng: &mut Rng, most: usize) -> (Vec<u32>, Vec<u32>, Vec<u32>) {
    let (size, hiding) = (rng.usize(..most), rng.u8(..5));
    let mut hand: Vec<u32> = permutation(rng, 2 * size).iter().map(|card| card + 1).collect();
    let rival = hand.split_off(size);
    let shown =
        rival.iter().map(|&card| if rng.u8(..4) < hiding { HIDDEN } else { card }).collect();
    (hand, rival, shown)
}

#[test]
fn variants_and_orders_match_the_brute_force() {
    seeded(400, |rng| {
        let (hand, rival, shown) = deal(rng, 6);
        check_variants::<Points>(
            Deal { hand: &hand, rival: &rival },
            &brute::score(&hand, &rival).0,
        );
        let (points, games) =
            brute::orders(&hand).iter().map(|order| brute::score(order, &shown)).max().unwrap();
        let expected = best_expectation(&hand, &shown).unwrap();
        assert_eq!(expected.numerator * games, points * expected.denominator);
        check_variants::<GreaterGame>(Deal { hand: &hand, rival: &shown }, &expected);
        let order = best_order(&hand, &shown).unwrap();
        assert!(brute::orders(&hand).contains(&order));
        assert_eq!(brute::score(&order, &shown), (points, games));
    });
}

#[test]
fn variants_agree_across_words() {
    seeded(150, |rng| {
        let (hand, _, rival) = deal(rng, 400);
        check_variants::<GreaterGame>(
            Deal { hand: &hand, rival: &rival },
            &best_expectation(&hand, &rival).unwrap(),
        );
    });
}

#[test]
fn every_variant_refuses_a_bad_deal_alike() {
    let outside = |value, index| Error::OutOfRange { item: "card", value, index, allowed: 1..5 };
    for (hand, rival, error) in [
        (
            [1, 2],
            [HIDDEN, 2],
            Error::Repeated { item: "card", value: 2, first: 1, second: 3, missing: None },
        ),
        (
            [3, 3],
            [1, 2],
            Error::Repeated { item: "card", value: 3, first: 0, second: 1, missing: Some(4) },
        ),
        ([1, 2], [0, 3], outside(0, 2)),
        ([1, 5], [2, 3], outside(5, 1)),
        ([HIDDEN, 2], [1, 3], outside(HIDDEN.into(), 0)),
    ] {
        GreaterGame::VARIANTS.iter().for_each(|variant| {
            assert_eq!(variant.solve(Deal { hand: &hand, rival: &rival }), Err(error.clone()))
        });
        Points::VARIANTS.iter().for_each(|variant| {
            assert!(variant.solve(Deal { hand: &hand, rival: &rival }).is_err())
        });
    }
    assert!(points(&[1], &[HIDDEN]).is_err() && best_order(&[1], &[]).is_err());
}

#[test]
fn fractions_print_as_plain_decimals() {
    let shown = |pairs, hidden| Fraction::expected(0, pairs, hidden).to_string();
    assert_eq!([shown(4, 2), shown(3, 2), shown(1, 10_000_000)], ["2.0", "1.5", "0.0000001"]);
}
