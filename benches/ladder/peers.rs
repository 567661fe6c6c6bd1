//! What a careful programmer would use without this crate. None of them validates its input.

use ac_library::MfGraph;

/// Inversions of a permutation, with the `fenwick` crate.
pub fn fenwick_count(values: &[u32]) -> u64 {
    let mut tree = vec![0_u32; values.len()];
    let mut inversions = 0;
    for (seen, &value) in values.iter().enumerate() {
        inversions += seen as u64 - u64::from(fenwick::array::prefix_sum(&tree, value as usize));
        fenwick::array::update(&mut tree, value as usize, 1);
    }
    inversions
}

pub fn double_loop<T: Ord>(keys: &[T]) -> u64 {
    let later = |(index, key)| keys[index + 1..].iter().filter(|&later| later < key).count() as u64;
    keys.iter().enumerate().map(later).sum()
}

/// The contest test for two boards of one width: inversion parities, and the blank's row if that is even.
pub fn double_loop_reachable(columns: usize, start: &[u32], goal: &[u32]) -> bool {
    let invariant = |board: &[u32]| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
        (double_loop(board) as usize - blank
            + if columns.is_multiple_of(2) { blank / columns } else { 0 })
            % 2
    };
    invariant(start) == invariant(goal)
}

pub fn kendalls_tau(x: &[f64], y: &[f64]) -> f64 {
    kendalls::tau_b_with_comparator(x, y, |a, b| a.partial_cmp(b).expect("no NaN"))
        .expect("equal lengths")
        .0
}

/// The losses among three piles, by the O(a³) DP with one flag per line of play.
pub fn line_flags_losses(largest: usize) -> u64 {
    let len = largest + 1;
    let (mut along_x, mut along_y) = (vec![false; len * len], vec![false; len]);
    let mut diagonals = vec![false; 4 * len * len];
    let mut losses = 0;
    for x in 0..len {
        along_y.fill(false);
        for y in 0..len {
            let along_x = &mut along_x[y * len..][..len];
            let diagonal = &mut diagonals[(y + len - x) * 2 * len + len - x..][..len];
            if let Some(z) = (0..len).find(|&z| !(along_x[z] | along_y[z] | diagonal[z])) {
                (along_x[z], along_y[z], diagonal[z]) = (true, true, true);
                losses += 1;
            }
        }
    }
    losses
}

/// Wythoff's Grundy values by a mex over a bitset for each row, column and diagonal.
pub fn bitset_mex(largest: usize) -> Vec<u16> {
    let (len, words) = (largest + 1, largest * 3 / 64 + 1);
    let (mut columns, mut diagonals) = (vec![0_u64; len * words], vec![0_u64; 2 * len * words]);
    let mut values = vec![0; len * len];
    for x in 0..len {
        let mut row = vec![0_u64; words];
        for y in 0..len {
            let (column, diagonal) = (
                &mut columns[y * words..][..words],
                &mut diagonals[(x + len - y) * words..][..words],
            );
            let word = (0..words)
                .find(|&word| row[word] | column[word] | diagonal[word] != u64::MAX)
                .expect("room");
            let bit = (row[word] | column[word] | diagonal[word]).trailing_ones();
            for set in [&mut row[..], column, diagonal] {
                set[word] |= 1 << bit;
            }
            values[x * len + y] = (word * 64) as u16 + bit as u16;
        }
    }
    values
}

/// The least barrier for labels `0..regions`: a scan into adjacency lists, then `pathfinding`'s Dijkstra.
pub fn pathfinding_barrier(side: usize, labels: &[u32]) -> u64 {
    let start = labels.iter().max().map_or(0, |&most| most as usize + 1);
    let (mut sizes, mut is_goal) = (vec![0_u64; start], vec![false; start + 1]);
    let mut neighbours: Vec<Vec<u32>> = vec![Vec::new(); start + 1];
    let mut link = |a: u32, b: u32| {
        if a != b && !neighbours[a as usize].contains(&b) {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
    };
    for row in 0..side {
        for column in 0..side {
            let (cell, label) = (row * side + column, labels[row * side + column]);
            sizes[label as usize] += 1;
            if column > 0 {
                link(label, labels[cell - 1]);
            }
            if row > 0 {
                link(label, labels[cell - side]);
            }
            if row > 0 && column > 0 {
                link(label, labels[cell - side - 1]);
                link(labels[cell - 1], labels[cell - side]);
            }
        }
        is_goal[labels[row * side + side - 1] as usize] = true;
    }
    neighbours[start] = labels.iter().copied().step_by(side).collect();
    neighbours[start].dedup();
    let onward = |&region: &u32| {
        neighbours[region as usize].iter().map(|&next| (next, sizes[next as usize]))
    };
    pathfinding::prelude::dijkstra(&(start as u32), onward, |&region| is_goal[region as usize])
        .expect("a route")
        .1
}

/// Disjoint paths from `source` to distinct `sinks` with `ac-library-rs`, splitting vertices if asked.
pub fn acl_paths(
    vertices: usize,
    edges: &[(u32, u32)],
    source: u32,
    sinks: &[u32],
    split: bool,
) -> usize {
    let exit = |vertex: u32| vertex as usize + if split { vertices } else { 0 };
    let sink = exit(vertices as u32);
    let mut network = MfGraph::<i32>::new(sink + 1);
    for vertex in (0..vertices as u32).filter(|_| split) {
        network.add_edge(vertex as usize, exit(vertex), 1);
    }
    for &(a, b) in edges {
        network.add_edge(exit(a), b as usize, 1);
        network.add_edge(exit(b), a as usize, 1);
    }
    for &end in sinks {
        network.add_edge(exit(end), sink, 1);
    }
    network.flow_with_capacity(exit(source), sink, sinks.len() as i32) as usize
}
