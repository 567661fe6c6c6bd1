use super::*;
use crate::testing::{check_variants, seeded};

fn check(rows: &[Vec<bool>; 2], mut solve: impl FnMut(&[Vec<bool>; 2]) -> (bool, u64)) {
    let Ok(strip) = Strip::new(&rows[0], &rows[1]) else { return assert!(!brute::has_path(rows)) };
    let (wins, most) = solve(rows);
    check_variants::<PathGame>(&strip, &wins);
    check_variants::<MostBlackened>(&strip, &most);
    let blacken = |cells: Vec<Cell>| {
        let mut rows = rows.clone();
        assert!(
            cells.iter().all(|cell| !std::mem::replace(&mut rows[cell.row][cell.column], true))
        );
        assert!(brute::has_path(&rows));
        rows
    };
    assert_eq!(strip.cells_to_blacken().count() as u64, most);
    blacken(strip.cells_to_blacken().collect());
    assert_eq!(
        strip.winning_move().map(|cell| solve(&blacken(vec![cell])).0),
        wins.then_some(false)
    );
}

#[test]
fn every_small_strip_matches_the_brute_force() {
    let mut search = brute::Search::default();
    for width in 1..=8 {
        for cells in 0..1_u32 << (2 * width) {
            let rows = [0, width]
                .map(|first| (first..first + width).map(|bit| cells >> bit & 1 != 0).collect());
            check(&rows, |rows| search.solve(rows));
        }
    }
}

#[test]
fn wide_strips_carry_across_words() {
    seeded(400, |rng| {
        let (width, rarity) =
            (rng.usize(1..5) * 64 + rng.usize(..3) - 1, [2, 10, 100][rng.usize(..3)]);
        let mut rows = [vec![false; width], vec![false; width]];
        for column in 0..width {
            let row = rng.usize(..2);
            rows[row][column] = rng.u32(..rarity) == 0
                && (column == 0 || !rows[1 - row][column - 1] || column % 64 == 0);
        }
        check(&rows, |rows| {
            let strip = Strip::new(&rows[0], &rows[1]).unwrap();
            (closed_form::grundy(&strip) != 0, naive::most_blackened(&strip))
        });
    });
}
