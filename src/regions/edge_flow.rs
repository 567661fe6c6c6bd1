//! From each crossing of four borders, looks for four edge-disjoint paths to the corners.

use super::Map;
use super::lattice::Lattice;
use crate::graph::{Disjoint, Graph, PathFinder};
use crate::{Engine, Error};

pub(super) fn has_draw(engine: &Engine, map: &Map) -> Result<bool, Error> {
    let lattice = Lattice::new(map);
    let graph = Graph::from_edges(lattice.points(), &lattice.edges().collect::<Vec<_>>())?;
    let mut finder = PathFinder::new(&graph, Disjoint::Edges);
    Ok(map.borders.crossings().any(|cell| {
        engine.report(cell, map.borders.cells);
        finder.count(&[lattice.top_left_of(cell)], &lattice.corners(), 4) == 4
    }))
}
