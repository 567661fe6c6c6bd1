use super::brute::Grid;
use super::*;
use crate::testing::{check_variants, check_variants_from, engines, seeded};
use crate::{Cell, Error};
use fastrand::Rng;
use std::collections::BTreeSet;

/// Numbers the pieces of `colours` in reading order, by flood fill.
fn pieces(columns: usize, colours: &[u32]) -> Grid {
    let (mut grid, mut count) = (Grid { columns, labels: vec![u32::MAX; colours.len()] }, 0);
    for first in 0..colours.len() {
        let (mut stack, is_new) = (vec![first], grid.labels[first] == u32::MAX);
        while let Some(cell) = stack.pop() {
            if grid.labels[cell] == u32::MAX && colours[cell] == colours[first] {
                grid.labels[cell] = count;
                stack.extend(grid.beside(cell));
            }
        }
        count += u32::from(is_new);
    }
    grid
}

/// Rectangles, rings and small crossings painted over one another, or noise.
fn painted(rng: &mut Rng, rows: usize, columns: usize, strokes: usize) -> Vec<u32> {
    let (noise, palette) = (rng.u8(..4) == 0, rng.u32(2..6));
    let mut colours: Vec<u32> =
        (0..rows * columns).map(|_| if noise { rng.u32(..palette) } else { 0 }).collect();
    for _ in 0..strokes {
        let (top, left, kind, colour) =
            (rng.usize(..rows), rng.usize(..columns), rng.u8(..4), rng.u32(..9));
        let reach = if kind == 0 { 2 } else { rng.usize(1..12) };
        let (bottom, right) = (
            rows.min(top + reach) - 1,
            columns.min(left + if kind == 0 { 2 } else { rng.usize(1..12) }) - 1,
        );
        for (row, column) in
            (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)))
        {
            if kind != 1 || [top, bottom].contains(&row) || [left, right].contains(&column) {
                colours[row * columns + column] =
                    if kind == 0 { 10 + (row % 2 * 2 + column % 2) as u32 } else { colour };
            }
        }
    }
    colours
}

fn map_of(grid: &Grid) -> Map {
    Map::from_labels(grid.labels.len() / grid.columns, grid.columns, &grid.labels).unwrap()
}

fn check(grid: &Grid, first_variant: usize, (cells, draw): (u64, bool)) {
    let map = map_of(grid);
    check_variants_from::<MinBarrier>(first_variant, &map, &cells);
    check_variants_from::<Draw>(first_variant, &map, &draw);
    for engine in engines() {
        let barrier = barrier::least(&engine, &map);
        assert!(!grid.connects(|label| barrier.regions.contains(&label), false));
        assert_eq!(
            grid.labels.iter().filter(|label| barrier.regions.contains(label)).count() as u64,
            cells
        );
        let colouring = map.draw_on(&engine);
        assert_eq!(colouring.is_some(), draw);
        if let Some(Colouring { colours }) = colouring {
            let is_red = |label: u32| colours[label as usize] == Colour::Red;
            assert!(!grid.connects(is_red, true) && !grid.connects(is_red, false));
        }
    }
}

#[test]
fn variants_and_witnesses_match_the_brute_force() {
    let mut with_crossings = [0, 0];
    seeded(2500, |rng| {
        let (rows, columns, strokes) = (rng.usize(1..7), rng.usize(1..7), rng.usize(..9));
        let grid = pieces(columns, &painted(rng, rows, columns, strokes));
        if grid.labels.iter().all(|&label| label < 11) {
            let expected = grid.solve();
            check(&grid, 0, expected);
            with_crossings[usize::from(expected.1)] +=
                usize::from(map_of(&grid).borders.crossings().next().is_some());
        }
    });
    assert!(with_crossings.iter().all(|&boards| boards > 100), "{with_crossings:?}");
}

#[test]
fn the_linear_pass_agrees_with_the_flows_on_larger_boards() {
    seeded(700, |rng| {
        let side = if rng.u8(..40) == 0 { 140 } else { rng.usize(4..24) };
        let (rows, columns, strokes) = (rng.usize(side / 2..side), side, rng.usize(..3 * side));
        let grid = pieces(columns, &painted(rng, rows, columns, strokes));
        let map = map_of(&grid);
        let draw = vertex_flow::has_draw(Engine::shared(), &map).unwrap();
        assert_eq!(edge_flow::has_draw(Engine::shared(), &map), Ok(draw));
        check(&grid, 3, (dijkstra::barrier(&map), draw));
    });
}

#[test]
fn maps_describe_their_regions() {
    seeded(150, |rng| {
        let [rows, columns] =
            [0; 2].map(|_| [1, 2, rng.usize(1..20), rng.usize(60..70), 128][rng.usize(..5)]);
        let colours = painted(rng, rows, columns, 30);
        let Grid { labels, .. } = pieces(columns, &colours);
        let bytes: Vec<u8> = colours.iter().map(|&colour| colour as u8).collect();
        for engine in engines() {
            for map in [
                Map::new(&engine, rows, columns, &colours, Pieces::Split),
                Map::new(&engine, rows, columns, &bytes, Pieces::Split),
            ] {
                let map = map.unwrap();
                assert!(
                    (0..labels.len())
                        .all(|cell| map.region_at(Cell::at(cell, columns)) == Some(labels[cell]))
                );
            }
        }
        let map = Map::from_pieces(rows, columns, &colours).unwrap();
        let mut expected = vec![(0, [false; 4]); map.region_count()];
        let mut contacts = [BTreeSet::new(), BTreeSet::new()];
        for (cell, &label) in labels.iter().enumerate() {
            let (Cell { row, column }, (cells, sides)) =
                (Cell::at(cell, columns), &mut expected[label as usize]);
            *cells += 1;
            sides
                .iter_mut()
                .zip([row == 0, column + 1 == columns, row + 1 == rows, column == 0])
                .for_each(|(side, on)| *side |= on);
            for r in row.saturating_sub(1)..rows.min(row + 2) {
                for c in (column.saturating_sub(1)..columns.min(column + 2))
                    .filter(|c| labels[r * columns + c] != label)
                {
                    contacts[usize::from(r != row && c != column)..]
                        .iter_mut()
                        .for_each(|set| set.extend([(label, labels[r * columns + c])]));
                }
            }
        }
        let sides = [Side::Top, Side::Right, Side::Bottom, Side::Left];
        assert!(
            map.regions()
                .map(|region| (region.cells, sides.map(|side| region.touches(side))))
                .eq(expected)
        );
        for (contact, expected) in [Contact::Side, Contact::SideOrCorner].into_iter().zip(contacts)
        {
            let neighbours = map.neighbours(contact);
            let mut found: Vec<_> = (0..map.region_count() as u32)
                .flat_map(|a| neighbours.of(a).iter().map(move |&b| (a, b)))
                .collect();
            found.sort_unstable();
            assert!(found.into_iter().eq(expected));
        }
    });
}

#[test]
fn known_boards() {
    for (text, draw) in
        [("AAB/CAA", false), ("AB/CD", true), ("ABC/DED/DDD", true), ("AAAA/ABCA/ADEA/AAAA", false)]
    {
        let labels: Vec<u32> = text.bytes().filter(|&byte| byte != b'/').map(u32::from).collect();
        let rows = text.split('/').count();
        check_variants::<Draw>(
            &Map::from_labels(rows, labels.len() / rows, &labels).unwrap(),
            &draw,
        );
    }
}

#[test]
fn bad_maps_are_refused() {
    for label in [0, u32::MAX] {
        let split = Error::SplitLabel {
            label,
            first: Cell { row: 0, column: 0 },
            second: Cell { row: 1, column: 1 },
        };
        assert_eq!(Map::from_labels(2, 2, &[label, 1, 2, label]).err(), Some(split));
    }
    assert!(matches!(Map::from_labels(usize::MAX, 2, &[1, 2]), Err(Error::WrongLength { .. })));
    assert!(matches!(Map::from_labels(0, 5, &[]), Err(Error::TooFew { .. })));
}
