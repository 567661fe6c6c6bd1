//! `greater-game` and `greater-game-div2`: Snuke's cards, then Sothe's, as literals or a line each.

use super::numeric::*;
use crate::cards::{
    Deal, Fraction, GreaterGame, HIDDEN, Points, best_expectation, best_order, points,
};
use fastrand::Rng;

pub(super) struct GreaterGameDiv2;
pub(super) struct GreaterGameFormat;

const LISTS: Dialect = Dialect { lists: true, ..Dialect::SIGNED };

/// A random deal, with each of the rival's cards hidden by the chance `hidden`.
fn deal(rng: &mut Rng, size: usize, hidden: f32, out: &mut String) {
    for (cards, hidden) in workload::shuffled(rng, 1, 2 * size).chunks(size).zip([0.0, hidden]) {
        out.push('{');
        workload::joined(
            out,
            cards
                .iter()
                .map(|&card| if (rng.u8(..) as f32) < 256.0 * hidden { -1 } else { card as i32 }),
            ", ",
        );
        out.push_str("}\n");
    }
}

/// Both formats are two lists of cards. −1 has the bits of [`HIDDEN`].
macro_rules! two_hands {
    ($format:ty) => {
        impl Layout for $format {
            type Number = i32;
            const DIALECT: Dialect = LISTS;
            const ENDING: Ending = Ending::Lists;
            const HEADER: &'static [&'static str] = &[];
            const UNIT: Unit = Unit::Cards;

            fn with_input(
                case: &CaseNumbers<'_, i32>,
                visit: impl FnOnce(Deal<'_>) -> Result<(), Fault>,
            ) -> Result<(), Fault> {
                let (hand, rival) = case.two_lists()?;
                visit(Deal { hand: bytemuck::cast_slice(hand), rival: bytemuck::cast_slice(rival) })
            }
        }
    };
}
two_hands!(GreaterGameDiv2);
two_hands!(GreaterGameFormat);

fn turn_in_words((ours, &his): (u32, &u32)) -> String {
    match his {
        HIDDEN => format!("{ours} against an unknown card"),
        _ => format!("{ours} {} {his}", if ours > his { "beats" } else { "loses to" }),
    }
}

impl Format for GreaterGameDiv2 {
    type Problem = Points;
    const ABOUT: &'static About = &About {
        name: "greater-game-div2",
        alias: None,
        summary: "the points that one order of cards scores against another",
        size_is: "cards in a hand",
        maximal: 50,
        largest: 100_000_000,
        scaling: &[5, 1_000, 30_000, 1_000_000],
        workloads: &[Workload::new("random", "a shuffled deck", |rng, size, out| {
            deal(rng, size, 0.0, out)
        })],
        has_picture: false,
    };

    read_as_laid_out!();

    fn write(&points: &u64, out: &mut String) {
        write_number(points, out);
    }

    fn explain<'a>(
        _: &Engine,
        Deal { hand, rival }: Deal<'a>,
        _: &'a Labels,
    ) -> Result<Explanation<'a>, Error> {
        let summary = format!(
            "Snuke plays the larger card in {} of {}.",
            points(hand, rival)?,
            counted(hand.len() as u64, "turn")
        );
        Ok(Explanation::new(summary, json!({})).listing(
            "turns",
            hand.iter().copied().zip(rival),
            turn_in_words,
            |turn| json!(turn),
        ))
    }
}

impl Format for GreaterGameFormat {
    type Problem = GreaterGame;
    const ABOUT: &'static About = &About {
        name: "greater-game",
        alias: None,
        summary: "the best expected score against a partly hidden order of cards",
        workloads: &[
            Workload::new("half-hidden", "half the rival's cards are unknown", |rng, size, out| {
                deal(rng, size, 0.5, out)
            }),
            Workload::new("all-hidden", "all are unknown", |rng, size, out| {
                deal(rng, size, 1.0, out)
            }),
            Workload::new("all-known", "none is unknown", |rng, size, out| {
                deal(rng, size, 0.0, out)
            }),
        ],
        ..*GreaterGameDiv2::ABOUT
    };

    read_as_laid_out!();

    fn write(expectation: &Fraction, out: &mut String) {
        out.push_str(&expectation.to_string());
    }

    fn explain<'a>(
        _: &Engine,
        Deal { hand, rival }: Deal<'a>,
        _: &'a Labels,
    ) -> Result<Explanation<'a>, Error> {
        let Fraction { numerator, denominator } = best_expectation(hand, rival)?;
        let exactly = if denominator == 1 {
            counted(numerator, "point")
        } else {
            format!("{numerator}/{denominator} points")
        };
        let explanation = Explanation::new(
            format!("Snuke expects {exactly} by playing in this order."),
            json!({ "numerator": numerator, "denominator": denominator }),
        );
        Ok(explanation.listing(
            "order",
            best_order(hand, rival)?.into_iter().zip(rival),
            turn_in_words,
            |(ours, _)| json!(ours),
        ))
    }
}
