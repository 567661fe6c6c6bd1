//! From each 2 × 2 block of four regions, looks for four vertex-disjoint paths, one to each side.

use super::{Contact, Map, Side};
use crate::graph::{Disjoint, Graph, PathFinder};
use crate::{Engine, Error};

pub(super) fn has_draw(engine: &Engine, map: &Map) -> Result<bool, Error> {
    let (count, neighbours) = (map.region_count() as u32, map.neighbours(Contact::SideOrCorner));
    let mut edges = Vec::new();
    for region in 0..count {
        edges.extend(
            neighbours
                .of(region)
                .iter()
                .filter(|&&other| other > region)
                .map(|&other| (region, other)),
        );
    }
    let sides = [Side::Top, Side::Right, Side::Bottom, Side::Left].map(|side| {
        edges.extend(map.along(side).map(|region| (region, count + side as u32)));
        count + side as u32
    });
    let graph = Graph::from_edges(count as usize + sides.len(), &edges)?;
    let mut finder = PathFinder::new(&graph, Disjoint::Vertices);
    Ok(map.borders.crossings().any(|cell| {
        engine.report(cell, map.borders.cells);
        let block = [cell - map.columns - 1, cell - map.columns, cell - 1, cell]
            .map(|cell| map.region_of(cell));
        block[0] != block[3] && block[1] != block[2] && finder.count(&sides, &block, 4) == 4
    }))
}
