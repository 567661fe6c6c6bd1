use super::*;
use crate::testing::{check_variants, permutation, seeded};
use std::collections::HashMap;

/// Replays the moves or checks the obstacle, and says which it was.
fn witnessed(puzzle: Puzzle<'_>) -> bool {
    let len = puzzle.start.len();
    let goal = puzzle.goal.map_or_else(|| (1..len as u32).chain([0]).collect(), <[u32]>::to_vec);
    let place = |board: &[u32], tile: u32| board.iter().position(|&other| other == tile).unwrap();
    match puzzle.solve().unwrap() {
        Solution::Reachable(moves) => {
            let (mut board, mut blank, mut count) =
                (puzzle.start.to_vec(), place(puzzle.start, 0), 0);
            for direction in moves {
                blank = brute::slide(&mut board, puzzle.columns, blank, direction).unwrap();
                count += 1;
            }
            assert_eq!(board, goal);
            assert!(count <= 8 * len * (puzzle.rows + puzzle.columns));
            return true;
        }
        Solution::Unreachable(Obstacle::Parity { permutation, blank_distance }) => {
            let between: Vec<usize> = puzzle.start.iter().map(|&tile| place(&goal, tile)).collect();
            let [from, to] =
                [puzzle.start, &goal].map(|board| crate::Cell::at(place(board, 0), puzzle.columns));
            assert_eq!(permutation, Parity::of(crate::inversions::count(&between)));
            assert_eq!(blank_distance, from.row.abs_diff(to.row) + from.column.abs_diff(to.column));
            assert_ne!(permutation, Parity::of(blank_distance as u64));
        }
        Solution::Unreachable(Obstacle::Order { place, found, wanted }) => {
            let tile = |board: &[u32]| *board.iter().filter(|&&tile| tile != 0).nth(place).unwrap();
            assert!(found != wanted && (tile(puzzle.start), tile(&goal)) == (found, wanted));
        }
    }
    false
}

#[test]
fn variants_and_witnesses_match_the_brute_force() {
    for (rows, columns) in [(1, 1), (1, 2), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)]
    {
        seeded(4, |rng| {
            let len = rows * columns;
            let goal = if rng.get_seed() == 0 {
                (1..len as u32).chain([0]).collect()
            } else {
                permutation(rng, len)
            };
            let (ascending, connected) =
                (rng.get_seed() == 0, brute::reachable_from(&goal, columns));
            for _ in 0..80 {
                let start = permutation(rng, len);
                let puzzle =
                    Puzzle { rows, columns, start: &start, goal: (!ascending).then_some(&goal) };
                check_variants::<Reachability>(puzzle, &connected.contains(&start));
                assert_eq!(witnessed(puzzle), connected.contains(&start));
            }
        });
    }
}

#[test]
fn moves_solve_larger_boards() {
    seeded(1500, |rng| {
        let most = [5, 14][rng.usize(..2)];
        let (rows, columns) = (rng.usize(1..most), rng.usize(1..most));
        let (start, goal) = (
            shuffle(rows, columns, rng.u64(..)).unwrap(),
            shuffle(rows, columns, rng.u64(..)).unwrap(),
        );
        assert!(witnessed(Puzzle { rows, columns, start: &start, goal: Some(&goal) }));
    });
}

#[test]
fn shuffles_are_uniform_over_the_solvable_boards() {
    for (rows, columns, boards) in [(2, 2, 12), (1, 5, 5)] {
        let mut counts = HashMap::new();
        (0..1000 * boards).for_each(|seed| {
            *counts.entry(shuffle(rows, columns, seed).unwrap()).or_insert(0) += 1
        });
        assert_eq!(counts.len() as u64, boards);
        assert!(
            counts.iter().all(|(board, count)| solvable(rows, columns, board).unwrap()
                && (860..1140).contains(count))
        );
    }
}

#[test]
fn an_even_width_needs_the_blank() {
    check_variants::<Reachability>(
        Puzzle { rows: 2, columns: 2, start: &[1, 2, 3, 0], goal: Some(&[1, 0, 3, 2]) },
        &true,
    );
}

#[test]
fn bad_boards_are_refused() {
    let repeated =
        Error::Repeated { item: "tile", value: 1, first: 2, second: 3, missing: Some(0) };
    assert_eq!(reachable(1, 2, &[0, 1], &[1, 1]), Err(repeated));
    assert!(matches!(reachable(1, 2, &[0, 1], &[0]), Err(Error::WrongLength { .. })));
    assert!(matches!(solvable(0, 0, &[]), Err(Error::TooFew { .. })));
    assert!(matches!(shuffle(usize::MAX, 2, 0), Err(Error::PastLimit { .. })));
}
