//! Dijkstra's algorithm on the region graph, with a binary heap.

use super::{Contact, Map, Side};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) fn barrier(map: &Map) -> u64 {
    let neighbours = map.neighbours(Contact::SideOrCorner);
    let (mut heap, mut seen) = (BinaryHeap::new(), vec![false; map.region_count()]);
    let left: Vec<u32> = map.along(Side::Left).collect();
    let (mut cells, mut next) = (0, &left[..]);
    loop {
        for &region in next {
            if !std::mem::replace(&mut seen[region as usize], true) {
                heap.push(Reverse((cells + map.sizes[region as usize], region)));
            }
        }
        let Reverse((distance, region)) = heap.pop().expect("every row is a route");
        if map.touches(region as usize, Side::Right) {
            return distance.into();
        }
        (cells, next) = (distance, neighbours.of(region));
    }
}
