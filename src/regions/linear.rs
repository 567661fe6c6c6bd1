//! Finds a crossing with four edge-disjoint paths to the corners, in linear time.
//!
//! Join the corners to a root, so that the outside is four more regions. A crossing fails exactly
//! when three edges or fewer cut it off from the root, and in a planar graph such a cut is a cycle
//! of two or three regions. Number a spanning tree in preorder: the far side of a cut is the XOR of
//! the subtrees under its edges, which is at most three ranges of a difference array.

use super::lattice::{DOWN, LEFT, Lattice, RIGHT, UP};
use super::{Map, Side};
use crate::Engine;
use crate::buffer::Buffer;
use crate::graph::Degrees;
use fearless_simd::dispatch;

/// Flags above a point's four ways.
const JUNCTION: u8 = 16;
const CROSSING: u8 = 32;
const SEEN: u8 = 64;

/// A point that reaches all four corners, if there is one.
pub(super) fn hub(engine: &Engine, map: &Map) -> Option<u32> {
    let mut crossings = map.borders.crossings().peekable();
    crossings.peek()?;
    let mut lattice = Lattice::new(map);
    // On a busy board nearly any crossing will do, and a flow from it costs only its paths' length.
    let budget = engine.tuned(map.borders.cells / 16, 0);
    if budget >= 4 * (map.rows + map.columns) {
        let mut flow = lattice.new_flow();
        flow.budget = budget;
        for point in crossings.map(|cell| lattice.top_left_of(cell)) {
            if lattice.reaches_corners(&mut flow, point) {
                return Some(point);
            } else if flow.budget == 0 {
                break;
            }
        }
    }
    dispatch!(engine.level, _ => sieve(map, &mut lattice))
}

/// A junction of the spanning tree. Node 0 is the root.
type Node = [u32; 2];
const POINT: usize = 0;
const PARENT: usize = 1;

/// A border from junction to junction: its two regions, and the node under it if it is a tree edge.
type Border = [u32; 3];

/// A subtree's range in preorder. The root's is empty, to stand for the edges outside the tree.
type Span = [u32; 2];

#[inline(always)]
fn sieve(map: &Map, lattice: &mut Lattice) -> Option<u32> {
    let junctions = flag_junctions(lattice);
    let (mut nodes, mut borders) =
        (Buffer::zeroed(junctions + 2), Buffer::zeroed(2 * junctions + 4));
    let (node_count, border_count) = span_tree(map, lattice, &mut nodes, &mut borders);
    let (nodes, borders) = (&nodes[..node_count], &borders[..border_count]);
    let spans = preorder(nodes);
    let mut cuts = Buffer::<i32>::zeroed(node_count + 1);
    mark_cuts(map.region_count() + 4, borders, &spans, &mut cuts);
    cuts.iter_mut().fold(0, |depth, slot| {
        *slot += depth;
        *slot
    });
    let (ways, cuts) = (&lattice.ways[..], &cuts[..]);
    let survives = |(node, span): &(&Node, &Span)| {
        (ways[node[POINT] as usize] & CROSSING != 0) & (cuts[span[0] as usize] == 0)
    };
    nodes.iter().zip(spans.iter()).find(survives).map(|(node, _)| node[POINT])
}

/// Flags the corners and the points with three or four ways, and counts them.
#[inline(always)]
fn flag_junctions(lattice: &mut Lattice) -> usize {
    let (points, mut junctions) = (lattice.points(), 0_u32);
    for ways in &mut lattice.ways[..points] {
        // With three ways or more, two are opposite and there is one across them.
        let (both, either) = (*ways & *ways >> 2, *ways | *ways >> 2);
        let is_junction = (both & either >> 1 | both >> 1 & either) & 1;
        *ways |= (is_junction * JUNCTION) | (u8::from(*ways == 15) * CROSSING);
        junctions += u32::from(is_junction);
    }
    lattice.corners().into_iter().for_each(|corner| lattice.ways[corner as usize] |= JUNCTION);
    junctions as usize + 4
}

/// Walks every border connected to the outline once, using up the lattice's ways. Returns how many
/// nodes and borders it wrote. A node always follows its parent.
#[inline(always)]
fn span_tree(
    map: &Map,
    lattice: &mut Lattice,
    nodes: &mut [Node],
    borders: &mut [Border],
) -> (usize, usize) {
    let [top, right, bottom, left] = [Side::Top, Side::Right, Side::Bottom, Side::Left]
        .map(|side| map.region_count() as u32 + side as u32);
    borders[..4].copy_from_slice(&[
        [left, top, 1],
        [top, right, 0],
        [right, bottom, 0],
        [bottom, left, 0],
    ]);
    let (steps, stride, ways) = (lattice.steps(), lattice.stride as u32, &mut lattice.ways[..]);
    let regions = &map.run_regions[..];
    ways[0] |= SEEN;
    let mut stack = Buffer::<u32>::zeroed(nodes.len());
    let stack = &mut stack[..];
    stack[0] = 1;
    let (mut node_count, mut border_count, mut waiting) = (2, 4, 1);
    while waiting > 0 {
        waiting -= 1;
        let node = stack[waiting];
        let point = nodes[node as usize][POINT];
        let (row, column) = ((point / stride) as usize, (point % stride) as usize);
        // The regions to the left and right of the point, in one row of cells.
        let beside = |row: usize| {
            let cell = row * map.columns + column;
            let before = if column == 0 { left } else { regions[map.borders.run_of(cell - 1)] };
            (before, if column == map.columns { right } else { regions[map.borders.run_of(cell)] })
        };
        let outside = |side: u32| {
            (
                if column == 0 { left } else { side },
                if column == map.columns { right } else { side },
            )
        };
        let (a, b) = if row == 0 { outside(top) } else { beside(row - 1) };
        let (c, d) = if row == map.rows { outside(bottom) } else { beside(row) };
        // Sideways last, so that the stack sweeps along rows and stays in the cache.
        for (mut way, one, other) in [(DOWN, c, d), (UP, a, b), (LEFT, a, c), (RIGHT, b, d)] {
            if ways[point as usize] >> way & 1 == 0 {
                continue;
            }
            ways[point as usize] ^= 1 << way;
            let mut end = point.wrapping_add(steps[way]);
            while ways[end as usize] & JUNCTION == 0 {
                way = (ways[end as usize] ^ (1 << (way ^ 2))).trailing_zeros() as usize % 4;
                end = end.wrapping_add(steps[way]);
            }
            let is_new = ways[end as usize] & SEEN == 0;
            ways[end as usize] = (ways[end as usize] | SEEN) ^ (1 << (way ^ 2));
            borders[border_count] = [one, other, node_count as u32 * u32::from(is_new)];
            (nodes[node_count], stack[waiting]) = ([end, node], node_count as u32);
            border_count += 1;
            node_count += usize::from(is_new);
            waiting += usize::from(is_new);
        }
    }
    (node_count, border_count)
}

#[inline(always)]
fn preorder(nodes: &[Node]) -> Buffer<Span> {
    let mut buffer = Buffer::<Span>::zeroed(nodes.len());
    let spans = &mut buffer[..];
    // First each node's count of descendants, and how many of its parent's come before it.
    for node in (1..nodes.len()).rev() {
        let parent = nodes[node][PARENT] as usize;
        spans[node][0] = spans[parent][1];
        spans[parent][1] += spans[node][1] + 1;
    }
    spans[0] = [0, 0];
    for node in 1..nodes.len() {
        let start = spans[nodes[node][PARENT] as usize][0] + 1 + spans[node][0];
        spans[node] = [start, start + 1 + spans[node][1]];
    }
    buffer
}

/// Adds the far side of every cut of two or three borders to the difference array `cuts`.
#[inline(always)]
fn mark_cuts(regions: usize, borders: &[Border], spans: &[Span], cuts: &mut [i32]) {
    let mut busyness = Buffer::<u32>::zeroed(regions);
    let busyness = &mut busyness[..];
    for &[a, b, _] in borders {
        busyness[a as usize] += 1;
        busyness[b as usize] += 1;
    }
    // Each border is listed under its busier region. Then the search for triangles reads only the
    // shorter list of each pair, which is linear in a planar graph.
    let directed = |&[a, b, node]: &Border| {
        let rank = |region: u32| u64::from(busyness[region as usize]) << 32 | u64::from(region);
        let (owner, other) = (rank(a).max(rank(b)) as u32, rank(a).min(rank(b)) as u32);
        (owner, [other, node])
    };
    let mut degrees = Degrees::new(regions);
    borders.iter().map(|border| directed(border).0).for_each(degrees.counter());
    let mut adjacency = degrees.into_lists::<[u32; 2]>();
    let mut add = adjacency.filler();
    for (owner, entry) in borders.iter().map(directed) {
        add(owner, entry);
    }
    drop(add);

    // For each region, the owner that last listed it, plus one, and the node of their first border.
    let mut listed = Buffer::<[u32; 2]>::zeroed(regions);
    let listed = &mut listed[..];
    adjacency.retain(|owner, [other, node]| {
        let [last_owner, first] = listed[other as usize];
        if last_owner == owner + 1 {
            mark(cuts, [spans[first as usize], spans[node as usize], [0, 0]]);
            return false;
        }
        listed[other as usize] = [owner + 1, node];
        true
    });
    let lists = adjacency.lists();
    for owner in 0..regions as u32 {
        lists
            .of(owner)
            .iter()
            .for_each(|&[other, node]| listed[other as usize] = [owner + 1, node]);
        for &[second, first_node] in lists.of(owner) {
            for &[third, second_node] in lists.of(second) {
                let [last_owner, third_node] = listed[third as usize];
                if last_owner == owner + 1 {
                    mark(
                        cuts,
                        [
                            spans[first_node as usize],
                            spans[second_node as usize],
                            spans[third_node as usize],
                        ],
                    );
                }
            }
        }
    }
}

/// Adds the XOR of three subtrees. They nest or lie apart, so each counts for or against by how
/// many of the others hold it.
#[inline(always)]
fn mark(cuts: &mut [i32], spans: [Span; 3]) {
    for index in 0..3 {
        let [start, end] = spans[index];
        let holds = |[outer_start, outer_end]: Span| (outer_start < start) & (start < outer_end);
        let sign =
            if holds(spans[(index + 1) % 3]) == holds(spans[(index + 2) % 3]) { 1 } else { -1 };
        cuts[start as usize] += sign;
        cuts[end as usize] -= sign;
    }
}
