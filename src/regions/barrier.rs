//! The default barrier: a bitmask search on few regions, and a bucket queue on many.

use super::{Contact, Map, Side, bitmask};
use crate::Engine;
use crate::graph::lightest_route;

/// The cheapest set of red regions that leaves no blue path from top to bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Barrier {
    /// How many cells the regions have.
    pub cells: u64,
    /// Their numbers, from the left side to the right. [`Map::region`] gives their labels.
    pub regions: Vec<u32>,
}

pub(super) fn least(engine: &Engine, map: &Map) -> Barrier {
    if map.region_count() <= engine.tuned(bitmask::REGIONS.most as usize, 0) {
        return bitmask::barrier(engine, map);
    }
    let adjacency = map.adjacency(engine, Contact::SideOrCorner);
    let route = lightest_route(&adjacency, &map.sizes, map.along(Side::Left), |region| {
        map.touches(region, Side::Right)
    });
    let route = route.ok().flatten().expect("every row is a route, and no map outweighs u64");
    Barrier { cells: route.weight, regions: route.vertices }
}
