//! The textbook solutions: Floyd–Warshall, and a new max-flow network for every lattice point.

use super::lattice::Lattice;
use super::{Contact, Map, Side};
use crate::Engine;
use std::collections::VecDeque;

pub(super) fn barrier(engine: &Engine, map: &Map) -> u64 {
    let (count, neighbours) = (map.region_count(), map.neighbours(Contact::SideOrCorner));
    // The cells on the best path between two regions, not counting the first region's.
    let mut distance = vec![vec![u32::MAX / 2; count]; count];
    for (from, row) in distance.iter_mut().enumerate() {
        row[from] = 0;
        neighbours.of(from as u32).iter().for_each(|&to| row[to as usize] = map.sizes[to as usize]);
    }
    for via in 0..count {
        let onward = distance[via].clone();
        for row in &mut distance {
            let there = row[via];
            row.iter_mut()
                .zip(&onward)
                .for_each(|(best, onward)| *best = (*best).min(there + onward));
        }
        engine.report(via, count);
    }
    let pairs = map
        .along(Side::Left)
        .flat_map(|from| map.along(Side::Right).map(move |to| (from as usize, to as usize)));
    pairs.map(|(from, to)| map.sizes[from] + distance[from][to]).min().map_or(0, u64::from)
}

pub(super) fn has_draw(engine: &Engine, map: &Map) -> bool {
    let lattice = Lattice::new(map);
    let sink = lattice.points();
    (0..sink).any(|point| {
        engine.report(point, sink);
        let mut network =
            MaxFlow { arcs: vec![Vec::new(); sink + 1], heads: Vec::new(), room: Vec::new() };
        lattice.edges().for_each(|(a, b)| network.join(a as usize, b as usize));
        lattice.corners().into_iter().for_each(|corner| network.join(corner as usize, sink));
        (0..4).all(|_| network.augment(point, sink))
    })
}

/// Edmonds–Karp. Arcs 2e and 2e + 1 are each other's reverses.
struct MaxFlow {
    arcs: Vec<Vec<usize>>,
    heads: Vec<usize>,
    room: Vec<u32>,
}

impl MaxFlow {
    fn join(&mut self, a: usize, b: usize) {
        for (from, to) in [(a, b), (b, a)] {
            self.arcs[from].push(self.heads.len());
            self.heads.push(to);
            self.room.push(1);
        }
    }

    fn augment(&mut self, source: usize, sink: usize) -> bool {
        let mut came_by = vec![None; self.arcs.len()];
        let mut queue = VecDeque::from([source]);
        while let Some(vertex) = queue.pop_front().filter(|_| came_by[sink].is_none()) {
            for &arc in &self.arcs[vertex] {
                let next = self.heads[arc];
                if self.room[arc] > 0 && next != source && came_by[next].is_none() {
                    came_by[next] = Some(arc);
                    queue.push_back(next);
                }
            }
        }
        for arc in std::iter::successors(came_by[sink], |arc| came_by[self.heads[arc ^ 1]]) {
            self.room[arc] -= 1;
            self.room[arc ^ 1] += 1;
        }
        came_by[sink].is_some()
    }
}
