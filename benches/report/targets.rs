//! The comparisons that the project holds itself to.

use crate::results::Results;

pub struct Target {
    pub work: &'static str,
    pub beside: &'static str,
    /// A benchmark id with `*` for the variant, then our variant and the one that it is compared with.
    pub ids: [&'static str; 3],
    pub goal: f64,
    /// Whether the README and its chart show it.
    pub is_headline: bool,
}

impl Target {
    /// Our time and the other's.
    pub fn times(&self, results: &Results) -> Option<(f64, f64)> {
        let time = |variant| Some(results.get(&self.ids[0].replace('*', variant))?.0);
        time(self.ids[1]).zip(time(self.ids[2]))
    }
}

const fn row(
    work: &'static str,
    beside: &'static str,
    ids: [&'static str; 3],
    goal: f64,
) -> Target {
    Target { work, beside, ids, goal, is_headline: false }
}

const fn headline(
    work: &'static str,
    beside: &'static str,
    ids: [&'static str; 3],
    goal: f64,
) -> Target {
    Target { work, beside, ids, goal, is_headline: true }
}

const FENWICK: &str = "a count with the fenwick crate";
const MERGE: &str = "a branchless merge sort";
const LOOP: &str = "the double loop";
const SCAN: &str = "a scan and pathfinding's Dijkstra";
const ALONE: &str = "one thread";

#[rustfmt::skip]
pub const TARGETS: &[Target] = &[
    headline("Parity of 250,000", FENWICK, ["inversions/permutation/*/250000", "parity", "peer-fenwick-crate"], 25.0),
    row("Parity of 10⁷", FENWICK, ["inversions/permutation/*/10000000", "parity", "peer-fenwick-crate"], 35.0),
    row("Inversions of a permutation of 250,000", FENWICK, ["inversions/permutation/*/250000", "count", "peer-fenwick-crate"], 10.0),
    headline("Inversions of a permutation of 10⁷", FENWICK, ["inversions/permutation/*/10000000", "count", "peer-fenwick-crate"], 20.0),
    headline("Inversions of 250,000 i64 with repeats", MERGE, ["inversions/repeats/*/250000", "count", "merge-sort"], 6.0),
    row("Inversions of 10⁷ i64 with repeats", MERGE, ["inversions/repeats/*/10000000", "count", "merge-sort"], 6.0),
    row("Inversions of 250,000 keys over all of i64", MERGE, ["inversions/wide-repeats/*/250000", "count", "merge-sort"], 6.0),
    row("Inversions of 10⁷ keys over all of i64", MERGE, ["inversions/wide-repeats/*/10000000", "count", "merge-sort"], 6.0),
    headline("Kendall's tau of 10⁶ pairs", "the kendalls crate", ["inversions/tau/*/1000000", "kendall-tau", "peer-kendalls"], 5.0),
    row("Kendall's tau of 10⁶ pairs in 1,000 classes", "the kendalls crate", ["inversions/tau-tied/*/1000000", "kendall-tau", "peer-kendalls"], 5.0),
    row("Inversions of 4", LOOP, ["inversions/small/*/4", "count", "peer-double-loop"], 1.0),
    row("Inversions of 16", LOOP, ["inversions/small/*/16", "count", "peer-double-loop"], 1.0),
    row("Inversions of 64", LOOP, ["inversions/small/*/64", "count", "peer-double-loop"], 1.0),
    row("Two 3 × 3 puzzles", LOOP, ["odd-puzzle/small/*/3", "reachable", "peer-double-loop"], 1.0),
    row("Two 5 × 5 puzzles", LOOP, ["odd-puzzle/small/*/5", "reachable", "peer-double-loop"], 1.0),
    headline("Table of three piles of 300", "a DP with one flag per line", ["number-game/table/*/300", "build", "peer-line-flags"], 30.0),
    row("Wythoff's Grundy values to 1,000", "a bitset mex", ["number-game/grundy/*/1000", "build", "peer-bitset-mex"], 3.0),
    row("Map and barrier, 50 × 50", SCAN, ["connecting-game-div2/labels/*/50", "map-and-barrier", "peer-pathfinding"], 3.0),
    headline("Map and barrier, 2048 × 2048", SCAN, ["connecting-game-div2/labels/*/2048", "map-and-barrier", "peer-pathfinding"], 4.0),
    row("Draw, walled 30 × 30", "the vertex flow", ["connecting-game/walled/*/30", "linear", "vertex-flow"], 20.0),
    row("Draw, walled 30 × 30", "the edge flow", ["connecting-game/walled/*/30", "linear", "edge-flow"], 20.0),
    row("Edge-disjoint paths, 1001² grid", "ac-library-rs", ["connecting-game/grid-edge-paths/*/1001", "graph-and-paths", "peer-ac-library"], 4.0),
    headline("Vertex-disjoint paths, 1001² grid", "ac-library-rs", ["connecting-game/grid-vertex-paths/*/1001", "graph-and-paths", "peer-ac-library"], 4.0),
    row("Tokenising puzzle tiles", "the atoi_simd crate", ["odd-puzzle/tokens/*/149", "vector", "peer-atoi-simd"], 2.0),
    row("Tokenising arrays and flags", "the atoi_simd crate", ["game-of-arrays/tokens/*/7000", "vector", "peer-atoi-simd"], 2.0),
    row("Game of Sum, 50,000 dense, where none can be skipped", "not looking for skips", ["game-of-sum/dense/*/50000", "value", "narrow"], 0.95),
    row("Game of Sum, 50,000 dense, all threads", ALONE, ["game-of-sum/dense/*/50000", "value-threads", "value"], 1.7),
    row("Inversions of 10⁶, all threads", ALONE, ["inversions/permutation/*/1000000", "count-threads", "count"], 1.6),
    row("Inversions of 10⁷, all threads", ALONE, ["inversions/permutation/*/10000000", "count-threads", "count"], 1.6),
    row("Parity of 10⁶, all threads", ALONE, ["inversions/permutation/*/1000000", "parity-threads", "parity"], 1.6),
    row("Parity of 10⁷, all threads", ALONE, ["inversions/permutation/*/10000000", "parity-threads", "parity"], 1.6),
];
