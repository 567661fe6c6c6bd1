//! Compact undirected graphs, with shortest and disjoint paths between sets of vertices.
//!
//! With a weight on vertices rather than edges, the first route found to a vertex is its best, so
//! Dijkstra's queue takes each vertex once and a ring of buckets serves as that queue.
//!
//! Disjoint paths are a unit flow. One breadth-first pass gives distances, and depth-first searches
//! that try downhill first then find each path in little more than its length. Vertices are never
//! split, and nothing recurses. Both are limited by memory latency, and by building the graph.

mod adjacency;
mod disjoint;
mod flow;
mod shortest;
#[cfg(test)]
mod tests;

use crate::buffer::Buffer;
use crate::{Error, Limit, Unit};
pub(crate) use adjacency::{Adjacency, Degrees};
pub(crate) use disjoint::PathFinder;
pub use disjoint::{Cut, DisjointPaths, Path};
pub(crate) use flow::{Disjoint, End, Flow, Network};
pub use shortest::Route;
pub(crate) use shortest::lightest_route;

const VERTICES: Limit = Unit::Vertices.up_to(1 << 30);
const EDGES: Limit = Unit::Edges.up_to(1 << 30);

/// An undirected graph on the vertices `0..n`. Self-loops and parallel edges are allowed.
#[derive(Clone, Debug)]
pub struct Graph {
    adjacency: Adjacency,
    /// For each neighbour entry, twice its edge's index, plus one if it runs from the second end.
    halves: Buffer<u32>,
}

impl Graph {
    /// Builds the graph in O(V + E) time, with 4 bytes a vertex and 16 an edge.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for an edge with an end that is no vertex, and [`Error::PastLimit`]
    /// past 2³⁰ vertices or edges.
    ///
    /// # Examples
    ///
    /// ```
    /// let graph = perfect_play::graph::Graph::from_edges(3, &[(0, 1), (1, 2)])?;
    /// assert_eq!(graph.neighbours(1), Some(&[0, 2][..]));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn from_edges(vertices: usize, edges: &[(u32, u32)]) -> Result<Self, Error> {
        VERTICES.admit("Graph", vertices as u64)?;
        EDGES.admit("Graph", edges.len() as u64)?;
        check_vertices("edge end", edges.iter().map(|&(a, b)| a.max(b)), vertices)?;
        let mut degrees = Degrees::new(vertices);
        let mut count = degrees.counter();
        for &(a, b) in edges {
            count(a);
            count(b);
        }
        drop(count);
        let mut adjacency = degrees.into_lists();
        let mut halves = Buffer::zeroed(2 * edges.len());
        let (mut add, slots) = (adjacency.filler(), &mut halves[..]);
        for (edge, &(a, b)) in edges.iter().enumerate() {
            slots[add(a, b)] = 2 * edge as u32;
            slots[add(b, a)] = 2 * edge as u32 + 1;
        }
        drop(add);
        Ok(Self { adjacency, halves })
    }

    /// The number of vertices, in O(1).
    ///
    /// ```
    /// assert_eq!(perfect_play::graph::Graph::from_edges(5, &[])?.vertex_count(), 5);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn vertex_count(&self) -> usize {
        self.adjacency.lists().len()
    }

    /// The far end of each edge at `vertex`, in the edges' order, or `None` if there is no such
    /// vertex. A self-loop appears twice. O(1).
    ///
    /// ```
    /// let graph = perfect_play::graph::Graph::from_edges(2, &[(0, 0)])?;
    /// assert_eq!(graph.neighbours(0), Some(&[0, 0][..]));
    /// assert_eq!(graph.neighbours(2), None);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn neighbours(&self, vertex: u32) -> Option<&[u32]> {
        self.adjacency.get(vertex)
    }

    /// The path from any source to any sink whose vertices, both ends included, weigh least, or
    /// `None` if there is no path. A source that is also a sink is a path by itself.
    ///
    /// Takes O(E + V log V) time, and O(E + V) while weights stay under a few thousand.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless there is a weight per vertex, [`Error::OutOfRange`] for a
    /// source or sink that is no vertex, and [`Error::Overflow`] if the path outweighs `u64`.
    ///
    /// # Examples
    ///
    /// ```
    /// let square = perfect_play::graph::Graph::from_edges(4, &[(0, 1), (1, 3), (0, 2), (2, 3)])?;
    /// let route = square.shortest_path(&[1, 9, 2, 1], &[0], &[3])?.unwrap();
    /// assert_eq!((route.weight, route.vertices), (4, vec![0, 2, 3]));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn shortest_path(
        &self,
        weights: &[u64],
        sources: &[u32],
        sinks: &[u32],
    ) -> Result<Option<Route>, Error> {
        Error::check_length("weights", self.vertex_count(), weights.len())?;
        self.check_ends(sources, sinks)?;
        let mut is_sink = vec![false; weights.len()];
        sinks.iter().for_each(|&sink| is_sink[sink as usize] = true);
        lightest_route(&self.adjacency, weights, sources.iter().copied(), |vertex| is_sink[vertex])
    }

    /// As many paths from `sources` to `sinks` as there are with no edge in common, up to `limit`,
    /// and if that is fewer than `limit`, the [`Cut`] that shows why.
    ///
    /// A lone source or sink may be shared by all the paths; each member of a larger set is the
    /// end of one at most, and naming a member twice changes nothing. A source that is also a sink
    /// is one path with no edges. Parallel edges each carry a path; self-loops carry none. The
    /// paths repeat no vertex, but need not be the shortest.
    ///
    /// Takes O(paths · (V + E)) time at worst, as when all paths pass one hub, and O(V + E) memory.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for a source or sink that is no vertex.
    ///
    /// # Examples
    ///
    /// ```
    /// let graph = perfect_play::graph::Graph::from_edges(3, &[(0, 1), (0, 1), (1, 2)])?;
    /// let found = graph.edge_disjoint_paths(&[0], &[2], 2)?;
    /// assert_eq!(found.paths[0].vertices, [0, 1, 2]);
    /// assert_eq!(found.cut.unwrap().edges, [2]);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn edge_disjoint_paths(
        &self,
        sources: &[u32],
        sinks: &[u32],
        limit: usize,
    ) -> Result<DisjointPaths, Error> {
        self.check_ends(sources, sinks)?;
        Ok(PathFinder::new(self, Disjoint::Edges).paths(sources, sinks, limit))
    }

    /// As [`edge_disjoint_paths`](Self::edge_disjoint_paths), with its cost and errors, but the
    /// paths share no vertex other than a lone source or sink. Each edge straight from a lone
    /// source to a lone sink is a path, and such edges are the only ones in the cut.
    ///
    /// ```
    /// let bow_tie = [(0, 1), (0, 2), (1, 2), (2, 3), (2, 4), (3, 4)];
    /// let graph = perfect_play::graph::Graph::from_edges(5, &bow_tie)?;
    /// let found = graph.vertex_disjoint_paths(&[0], &[4], 2)?;
    /// assert_eq!((found.paths.len(), found.cut.unwrap().vertices), (1, vec![2]));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn vertex_disjoint_paths(
        &self,
        sources: &[u32],
        sinks: &[u32],
        limit: usize,
    ) -> Result<DisjointPaths, Error> {
        self.check_ends(sources, sinks)?;
        Ok(PathFinder::new(self, Disjoint::Vertices).paths(sources, sinks, limit))
    }

    fn check_ends(&self, sources: &[u32], sinks: &[u32]) -> Result<(), Error> {
        check_vertices("source", sources.iter().copied(), self.vertex_count())?;
        check_vertices("sink", sinks.iter().copied(), self.vertex_count())
    }
}

fn check_vertices(
    item: &'static str,
    vertices: impl Iterator<Item = u32>,
    count: usize,
) -> Result<(), Error> {
    match vertices.enumerate().find(|&(_, vertex)| vertex as usize >= count) {
        Some((index, vertex)) => {
            Err(Error::OutOfRange { item, value: vertex.into(), index, allowed: 0..count as u64 })
        }
        None => Ok(()),
    }
}
