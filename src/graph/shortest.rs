//! Dijkstra's algorithm for weights on vertices, with a ring of buckets for a queue.

use super::Adjacency;
use crate::buffer::Buffer;
use crate::{Error, bits};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A lightest path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The sum of its vertices' weights.
    pub weight: u64,
    /// Its vertices, from a source to a sink.
    pub vertices: Vec<u32>,
}

/// The most distances that the ring spans; heavier vertices wait in a heap.
const WIDEST_RING: usize = 4096;

/// Vertices by distance. Links hold a vertex plus one, so that zeroed memory is empty.
struct Queue<'a> {
    now: u128,
    heads: Vec<u32>,
    occupied: Vec<u64>,
    in_ring: usize,
    next_in_bucket: &'a mut [u32],
    beyond: BinaryHeap<Reverse<(u128, u32)>>,
}

impl Queue<'_> {
    #[inline(always)]
    fn push(&mut self, vertex: u32, weight: u64) {
        if weight >= self.heads.len() as u64 {
            return self.beyond.push(Reverse((self.now + u128::from(weight), vertex)));
        }
        let bucket = (self.now as usize).wrapping_add(weight as usize) & (self.heads.len() - 1);
        self.next_in_bucket[vertex as usize] =
            std::mem::replace(&mut self.heads[bucket], vertex + 1);
        bits::set(&mut self.occupied, bucket);
        self.in_ring += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let mask = self.heads.len() - 1;
        let mut next = u128::MAX;
        if self.in_ring > 0 {
            let mut ahead = 0;
            loop {
                let bucket = (self.now as usize).wrapping_add(ahead) & mask;
                match self.occupied[bucket / 64] >> (bucket % 64) {
                    0 => ahead += 64 - bucket % 64,
                    found => {
                        break next = self.now + (ahead + found.trailing_zeros() as usize) as u128;
                    }
                }
            }
        }
        if self.beyond.peek().is_none_or(|heavy| heavy.0.0 > next) && self.in_ring > 0 {
            let bucket = next as usize & mask;
            let vertex = self.heads[bucket] - 1;
            self.heads[bucket] = self.next_in_bucket[vertex as usize];
            self.occupied[bucket / 64] ^= u64::from(self.heads[bucket] == 0) << (bucket % 64);
            (self.now, self.in_ring) = (next, self.in_ring - 1);
            return Some(vertex);
        }
        let Reverse((distance, vertex)) = self.beyond.pop()?;
        self.now = distance;
        Some(vertex)
    }
}

pub(crate) fn lightest_route<W: Copy + Into<u64>>(
    adjacency: &Adjacency,
    weights: &[W],
    sources: impl Iterator<Item = u32>,
    is_sink: impl Fn(usize) -> bool,
) -> Result<Option<Route>, Error> {
    let lists = adjacency.lists();
    let ring = (4 * lists.len()).clamp(64, WIDEST_RING).next_power_of_two();
    let mut links = Buffer::<u32>::zeroed(2 * lists.len());
    // The vertex before each, plus one; a source names itself.
    let (previous, next_in_bucket) = links.split_at_mut(lists.len());
    let (heads, occupied) = (vec![0; ring], vec![0; ring / 64]);
    let mut queue =
        Queue { now: 0, heads, occupied, in_ring: 0, next_in_bucket, beyond: BinaryHeap::new() };
    for source in sources {
        if std::mem::replace(&mut previous[source as usize], source + 1) == 0 {
            queue.push(source, weights[source as usize].into());
        }
    }
    // Which neighbours are new is too irregular to branch on, so they are gathered first.
    let mut fresh = [0; 32];
    while let Some(vertex) = queue.pop() {
        if is_sink(vertex as usize) {
            let weight =
                u64::try_from(queue.now).map_err(|_| Error::Overflow { index: vertex as usize })?;
            let before = |&vertex: &u32| {
                Some(previous[vertex as usize] - 1).filter(|&before| before != vertex)
            };
            let mut vertices: Vec<u32> = std::iter::successors(Some(vertex), before).collect();
            vertices.reverse();
            return Ok(Some(Route { weight, vertices }));
        }
        for neighbours in lists.of(vertex).chunks(fresh.len()) {
            let mut count = 0;
            for &next in neighbours {
                let slot = &mut previous[next as usize];
                fresh[count % 32] = next;
                count += usize::from(*slot == 0);
                *slot = std::hint::select_unpredictable(*slot == 0, vertex + 1, *slot);
            }
            for &next in &fresh[..count] {
                queue.push(next, weights[next as usize].into());
            }
        }
    }
    Ok(None)
}
