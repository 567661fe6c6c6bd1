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

/// All that the search keeps for a vertex, together so that reaching it costs one cache miss. Links
/// hold a vertex plus one, so that zeroed memory is empty.
type Record = [u32; 4];
/// The vertex before this one; a source names itself.
const PREVIOUS: usize = 0;
const NEXT_IN_BUCKET: usize = 1;
/// Twice the weight, capped at the widest ring, plus one for a sink.
const WEIGHT: usize = 2;
const FIRST_SLOT: usize = 3;

/// Vertices by distance.
struct Queue<'a> {
    now: u128,
    heads: Vec<u32>,
    occupied: Vec<u64>,
    in_ring: usize,
    records: &'a mut [Record],
    beyond: BinaryHeap<Reverse<(u128, u32)>>,
}

impl Queue<'_> {
    #[inline(always)]
    fn push<W: Copy + Into<u64>>(&mut self, vertex: u32, weights: &[W]) {
        let weight = self.records[vertex as usize][WEIGHT] / 2;
        if weight as usize >= self.heads.len() {
            return self
                .beyond
                .push(Reverse((self.now + u128::from(weights[vertex as usize].into()), vertex)));
        }
        let bucket = (self.now as usize).wrapping_add(weight as usize) & (self.heads.len() - 1);
        self.records[vertex as usize][NEXT_IN_BUCKET] =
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
            self.heads[bucket] = self.records[vertex as usize][NEXT_IN_BUCKET];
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
    let mut buffer = Buffer::<Record>::zeroed(lists.len() + 1);
    let records = &mut buffer[..];
    for (vertex, &weight) in weights.iter().enumerate() {
        let slots = lists.slots(vertex as u32);
        records[vertex][WEIGHT] =
            2 * weight.into().min(WIDEST_RING as u64) as u32 + u32::from(is_sink(vertex));
        records[vertex + 1][FIRST_SLOT] = slots.end as u32;
    }
    let (heads, occupied) = (vec![0; ring], vec![0; ring / 64]);
    let mut queue =
        Queue { now: 0, heads, occupied, in_ring: 0, records, beyond: BinaryHeap::new() };
    for source in sources {
        if std::mem::replace(&mut queue.records[source as usize][PREVIOUS], source + 1) == 0 {
            queue.push(source, weights);
        }
    }
    // Which neighbours are new is too irregular to branch on, so they are gathered first.
    let mut fresh = [0; 32];
    while let Some(vertex) = queue.pop() {
        let [record, following] = [0, 1].map(|offset| queue.records[vertex as usize + offset]);
        if record[WEIGHT] % 2 == 1 {
            let weight =
                u64::try_from(queue.now).map_err(|_| Error::Overflow { index: vertex as usize })?;
            let before = |&vertex: &u32| {
                Some(queue.records[vertex as usize][PREVIOUS] - 1)
                    .filter(|&before| before != vertex)
            };
            let mut vertices: Vec<u32> = std::iter::successors(Some(vertex), before).collect();
            vertices.reverse();
            return Ok(Some(Route { weight, vertices }));
        }
        for neighbours in lists.entries[record[FIRST_SLOT] as usize..following[FIRST_SLOT] as usize]
            .chunks(fresh.len())
        {
            let mut count = 0;
            for &next in neighbours {
                let slot = &mut queue.records[next as usize][PREVIOUS];
                fresh[count % 32] = next;
                count += usize::from(*slot == 0);
                *slot = std::hint::select_unpredictable(*slot == 0, vertex + 1, *slot);
            }
            for &next in &fresh[..count] {
                queue.push(next, weights);
            }
        }
    }
    Ok(None)
}
