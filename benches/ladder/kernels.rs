//! The public functions beside their peers, validation and allocation included. All run on one
//! thread but those named `threads`.

use crate::harness::{Group, Harness};
use crate::peers;
use fastrand::Rng;
use fearless_simd::{Level, dispatch, prelude::*};
use perfect_play::graph::Graph;
use perfect_play::inversions::{self, Inversions, Parity};
use perfect_play::judge::{self, Tokeniser};
use perfect_play::piles::{Table, WythoffGrundy};
use perfect_play::regions::Map;
use perfect_play::{Problem, sliding, sum_game};
use rayon::ThreadPool;
use std::cell::RefCell;
use std::hint::black_box;

pub fn run(harness: &mut Harness) {
    let all = rayon::ThreadPoolBuilder::new().build().expect("threads start");
    // From here on, this thread is the whole of its pool.
    let _one = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build()
        .expect("no pool owns this thread");
    game_of_sum(harness, &all);
    pile_tables(harness);
    permutations(harness, &all);
    general_keys(harness);
    small_inputs(harness);
    barriers(harness);
    disjoint_paths(harness);
    tokenisers(harness);
}

/// The group, if any of `variants` is wanted.
fn wanted(
    harness: &Harness,
    problem: &'static str,
    workload: &'static str,
    size: usize,
    variants: &str,
) -> Option<Group> {
    Some(Group { problem, workload, size })
        .filter(|group| harness.wants(group, variants.split(' ')))
}

fn shuffled(len: usize, seed: u64) -> Vec<u32> {
    let mut values: Vec<u32> = (0..len as u32).collect();
    Rng::with_seed(seed).shuffle(&mut values);
    values
}

fn game_of_sum(harness: &mut Harness, all: &ThreadPool) {
    if let Some(group) =
        wanted(harness, "game-of-sum", "dense", 50_000, "narrow value value-threads")
    {
        let mut rng = Rng::with_seed(1);
        let row: Vec<i64> = (0..group.size).map(|_| rng.i64(-1000..0)).collect();
        let expected = sum_game::GameOfSum::variant("wavefront")
            .and_then(|variant| all.install(|| variant.solve(&row)));
        let narrow = sum_game::GameOfSum::variant("narrow").expect("it is in the table");
        harness.time(&group, "narrow", &expected, || narrow.solve(&row));
        harness.time(&group, "value", &expected, || sum_game::value(&row));
        harness.time(&group, "value-threads", &expected, || all.install(|| sum_game::value(&row)));
    }
    // The dense workloads, one for each lane width.
    for workload in &judge::find("game-of-sum").expect("it is a problem").about().workloads[1..] {
        let Some(group) = wanted(harness, "game-of-sum", workload.name, 20_000, "value") else {
            continue;
        };
        let mut numbers = Vec::new();
        judge::parse_numbers(
            Tokeniser::Vector,
            workload.generate(group.size, 1).as_bytes(),
            &mut numbers,
        );
        let row = &numbers[1..=group.size];
        let expected =
            sum_game::GameOfSum::variant("wavefront").and_then(|variant| variant.solve(row));
        harness.time(&group, "value", &expected, || sum_game::value(row));
    }
    // The processor's peak rate of the kernel's two instructions, on twelve independent chains.
    if let Some(group) = wanted(harness, "game-of-sum", "peak", 2_400_000, "vector-operations") {
        harness.time(
            &group,
            "vector-operations",
            &0,
            || dispatch!(Level::new(), simd => add_and_max(simd, group.size / 24)),
        );
    }
}

#[inline(always)]
fn add_and_max<S: Simd>(simd: S, rounds: usize) -> i16 {
    let [step, floor] = [-1, 0].map(|value| black_box(S::i16s::splat(simd, value)));
    let mut chains = black_box([floor; 12]);
    for _ in 0..rounds {
        for chain in &mut chains {
            *chain = (*chain + step).max(floor);
        }
    }
    black_box(chains)[0][0]
}

fn pile_tables(harness: &mut Harness) {
    let losses = |piles: &[u32]| Table::build(black_box(piles)).expect("it fits").losing_count();
    if let Some(group) = wanted(harness, "number-game", "table", 300, "peer-line-flags build") {
        harness
            .time(&group, "peer-line-flags", &71_611, || peers::line_flags_losses(black_box(300)));
        harness.time(&group, "build", &71_611, || losses(&[300; 3]));
    }
    if let Some(group) = wanted(harness, "number-game", "table-of-four", 100, "build") {
        harness.time(&group, "build", &Some(false), || {
            Table::build(black_box(&[100; 4])).ok()?.mover_wins(&[2, 2, 3, 4])
        });
    }
    for size in [1_000, 10_000] {
        let Some(group) = wanted(harness, "number-game", "grundy", size, "peer-bitset-mex build")
        else {
            continue;
        };
        let expected = peers::bitset_mex(1_000).last().map(|&value| u32::from(value));
        if size == 1_000 {
            harness.time(&group, "peer-bitset-mex", &expected, || {
                peers::bitset_mex(black_box(size)).last().map(|&value| value.into())
            });
        }
        harness.time(&group, "build", &expected, || {
            WythoffGrundy::build(black_box(size as u32)).ok()?.get(1_000, 1_000)
        });
    }
}

fn permutations(harness: &mut Harness, all: &ThreadPool) {
    for size in [250_000, 1_000_000, 10_000_000] {
        let variants = "peer-fenwick-crate count count-threads parity parity-threads";
        let Some(group) = wanted(harness, "inversions", "permutation", size, variants) else {
            continue;
        };
        let values = shuffled(size, 1);
        let count = inversions::count(&values);
        let parity = Ok(if count.is_multiple_of(2) { Parity::Even } else { Parity::Odd });
        harness.time(&group, "peer-fenwick-crate", &count, || peers::fenwick_count(&values));
        harness.time(&group, "count", &count, || inversions::count(&values));
        harness
            .time(&group, "count-threads", &count, || all.install(|| inversions::count(&values)));
        harness.time(&group, "parity", &parity, || inversions::permutation_parity(&values));
        harness.time(&group, "parity-threads", &parity, || {
            all.install(|| inversions::permutation_parity(&values))
        });
    }
}

fn general_keys(harness: &mut Harness) {
    let merge_sort = Inversions::variant("merge-sort").expect("it is in the table");
    // Each key comes about twice. An odd multiplier spreads the same keys over all of i64.
    for (workload, spread) in [("repeats", 1), ("wide-repeats", 0x1E37_79B9_7F4A_7C15)] {
        for size in [250_000, 10_000_000] {
            let Some(group) = wanted(harness, "inversions", workload, size, "merge-sort count")
            else {
                continue;
            };
            let mut rng = Rng::with_seed(1);
            let keys: Vec<i64> =
                (0..size).map(|_| rng.i64(0..size as i64 / 2).wrapping_mul(spread)).collect();
            let expected = Ok(inversions::count(&keys));
            harness.time(&group, "merge-sort", &expected, || merge_sort.solve(&keys));
            harness.time(&group, "count", &expected, || Ok(inversions::count(&keys)));
        }
    }
    for (workload, classes) in [("tau", 1e15), ("tau-tied", 1e3)] {
        let Some(group) =
            wanted(harness, "inversions", workload, 1_000_000, "peer-kendalls kendall-tau")
        else {
            continue;
        };
        let mut rng = Rng::with_seed(1);
        let [x, y]: [Vec<f64>; 2] = [0; 2].map(|_| {
            (0..group.size).map(|_| (rng.f64_inclusive() * classes).floor() / classes).collect()
        });
        let tau = || inversions::kendall_tau(&x, &y).expect("the samples are valid");
        let expected = tau();
        harness.time(&group, "peer-kendalls", &true, || {
            (peers::kendalls_tau(&x, &y) - expected).abs() < 1e-12
        });
        harness.time(&group, "kendall-tau", &expected, tau);
    }
}

fn small_inputs(harness: &mut Harness) {
    for size in [4, 16, 64] {
        let Some(group) = wanted(harness, "inversions", "small", size, "peer-double-loop count")
        else {
            continue;
        };
        let keys = shuffled(size, 1);
        let expected = peers::double_loop(&keys);
        harness
            .time(&group, "peer-double-loop", &expected, || peers::double_loop(black_box(&keys)));
        harness.time(&group, "count", &expected, || inversions::count(black_box(&keys)));
    }
    for side in [3, 4, 5] {
        let Some(group) =
            wanted(harness, "odd-puzzle", "small", side, "peer-double-loop reachable")
        else {
            continue;
        };
        let [start, goal] = [1, 2].map(|seed| shuffled(side * side, seed));
        let peer =
            || peers::double_loop_reachable(black_box(side), black_box(&start), black_box(&goal));
        harness.time(&group, "peer-double-loop", &peer(), peer);
        harness.time(&group, "reachable", &peer(), || {
            sliding::reachable(side, black_box(side), black_box(&start), black_box(&goal))
                .is_ok_and(|found| found)
        });
    }
}

fn generated(problem: &str, size: usize) -> String {
    judge::find(problem).expect("it is a problem").about().workloads[0].generate(size, 1)
}

fn barriers(harness: &mut Harness) {
    for side in [50, 2_048] {
        let Some(group) = wanted(
            harness,
            "connecting-game-div2",
            "labels",
            side,
            "peer-pathfinding map-and-barrier",
        ) else {
            continue;
        };
        let (text, mut numbers) = (generated(group.problem, side), Vec::new());
        if !judge::parse_numbers(Tokeniser::Vector, text.as_bytes(), &mut numbers) {
            numbers = text
                .bytes()
                .filter(u8::is_ascii_alphanumeric)
                .map(|label| (label - b'0').into())
                .collect();
        }
        let labels: Vec<u32> = numbers.into_iter().map(|label| label as u32).collect();
        let peer = || peers::pathfinding_barrier(side, black_box(&labels));
        harness.time(&group, "peer-pathfinding", &peer(), peer);
        harness.time(&group, "map-and-barrier", &Ok(peer()), || {
            Map::from_labels(side, side, black_box(&labels)).map(|map| map.min_barrier().cells)
        });
    }
}

fn disjoint_paths(harness: &mut Harness) {
    for (workload, split) in [("grid-edge-paths", false), ("grid-vertex-paths", true)] {
        let Some(group) =
            wanted(harness, "connecting-game", workload, 1_001, "peer-ac-library graph-and-paths")
        else {
            continue;
        };
        let (side, vertices) = (group.size as u32, group.size.pow(2) as u32);
        let onward = |vertex: u32| {
            [
                (vertex % side + 1 < side).then_some((vertex, vertex + 1)),
                (vertex + side < vertices).then_some((vertex, vertex + side)),
            ]
        };
        let edges: Vec<(u32, u32)> = (0..vertices).flat_map(onward).flatten().collect();
        let (centre, corners) = (vertices / 2, [0, side - 1, vertices - side, vertices - 1]);
        let find = if split { Graph::vertex_disjoint_paths } else { Graph::edge_disjoint_paths };
        harness.time(&group, "peer-ac-library", &4, || {
            peers::acl_paths(vertices as usize, &edges, centre, &corners, split)
        });
        harness.time(&group, "graph-and-paths", &Ok(4), || {
            Ok::<_, perfect_play::Error>(
                find(&Graph::from_edges(vertices as usize, &edges)?, &[centre], &corners, 4)?
                    .paths
                    .len(),
            )
        });
    }
}

/// The scanner's first stage on about a chunk of text, beside the parsing library alone.
fn tokenisers(harness: &mut Harness) {
    for (problem, size) in [("odd-puzzle", 149), ("game-of-arrays", 7_000)] {
        let Some(group) = wanted(harness, problem, "tokens", size, "peer-atoi-simd vector") else {
            continue;
        };
        let (text, numbers) = (generated(problem, size), RefCell::new(Vec::new()));
        let expected: Vec<i64> =
            text.split_whitespace().filter_map(|token| token.parse().ok()).collect();
        for (variant, tokeniser) in
            [("peer-atoi-simd", Tokeniser::Library), ("vector", Tokeniser::Vector)]
        {
            let parse = || {
                numbers.borrow_mut().clear();
                judge::parse_numbers(tokeniser, text.as_bytes(), &mut numbers.borrow_mut())
            };
            harness.time_with(
                &group,
                variant,
                || assert!(parse() && *numbers.borrow() == expected),
                parse,
            );
        }
    }
}
