//! Disjoint paths in a [`Graph`]: sets up the flow, then reads the paths and the cut out of it.

use super::Graph;
use super::adjacency::Lists;
use super::flow::{Disjoint, End, Finish, Flow, Network};
use crate::buffer::Buffer;
use std::cmp::Reverse;
use std::ops::Range;

/// The answer to a search for disjoint paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DisjointPaths {
    /// The paths, each from a source to a sink.
    pub paths: Vec<Path>,
    /// Why there are no more, if there are fewer than were asked for.
    pub cut: Option<Cut>,
}

/// A path that repeats no vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Its vertices, from a source to a sink.
    pub vertices: Vec<u32>,
    /// The edges between them, as indices into the list that built the graph.
    pub edges: Vec<u32>,
}

/// One vertex or edge of each path, without which no path is left.
///
/// For vertex-disjoint paths, delete the vertices. For edge-disjoint ones, the vertices are sources
/// or sinks to strike from their sets. Either way a lone source or sink stays, and is listed only
/// if it belongs to the other set too, to be struck from that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cut {
    /// The vertices.
    pub vertices: Vec<u32>,
    /// The edges, as indices into the list that built the graph.
    pub edges: Vec<u32>,
}

/// A graph, guided by the distances from the goals.
struct Guided<'a> {
    lists: Lists<'a>,
    halves: &'a [u32],
    closeness: &'a [u32],
}

impl Network for Guided<'_> {
    #[inline(always)]
    fn slots(&self, vertex: u32) -> Range<usize> {
        self.lists.slots(vertex)
    }

    #[inline(always)]
    fn arc(&self, _: u32, slot: usize) -> Option<(u32, u32)> {
        Some((self.lists.entries[slot], self.halves[slot]))
    }

    #[inline(always)]
    fn closeness(&self, vertex: u32, _: u32) -> u32 {
        self.closeness[vertex as usize]
    }
}

/// Finds disjoint paths in one graph again and again, without new memory.
pub(crate) struct PathFinder<'a> {
    graph: &'a Graph,
    flow: Flow,
    /// `u32::MAX` less the distance from a goal, or 0 where that is unknown.
    closeness: Buffer<u32>,
    queue: Buffer<u32>,
    queued: usize,
}

/// The ends of a search, which runs toward a lone end if there is one, as its distances guide best.
struct Ends {
    starts: Vec<u32>,
    goals: Vec<u32>,
    shared_start: bool,
    shared_goal: bool,
    reversed: bool,
    /// Sources that are also sinks.
    both: Vec<u32>,
}

impl Ends {
    fn new(sources: &[u32], sinks: &[u32]) -> Self {
        let [mut starts, mut goals] = [sources, sinks].map(|members| {
            let mut distinct = members.to_vec();
            distinct.sort_unstable();
            distinct.dedup();
            distinct
        });
        let reversed = starts.len() == 1 && goals.len() != 1;
        if reversed {
            std::mem::swap(&mut starts, &mut goals);
        }
        let (shared_start, shared_goal) = (starts.len() == 1, goals.len() == 1);
        let both: Vec<u32> =
            starts.extract_if(.., |start| goals.binary_search(start).is_ok()).collect();
        goals.retain(|goal| shared_goal || both.binary_search(goal).is_err());
        Self { starts, goals, shared_start, shared_goal, reversed, both }
    }
}

impl<'a> PathFinder<'a> {
    pub(crate) fn new(graph: &'a Graph, kind: Disjoint) -> Self {
        let vertices = graph.vertex_count();
        let flow = Flow::new(kind, vertices, graph.halves.len());
        Self {
            graph,
            flow,
            closeness: Buffer::zeroed(vertices),
            queue: Buffer::zeroed(vertices),
            queued: 0,
        }
    }

    /// How many paths there are, up to `limit`.
    pub(crate) fn count(&mut self, sources: &[u32], sinks: &[u32], limit: usize) -> usize {
        self.run(&mut Ends::new(sources, sinks), limit)
    }

    fn run(&mut self, ends: &mut Ends, limit: usize) -> usize {
        ends.both.truncate(limit);
        let limit = limit - ends.both.len();
        self.measure(&ends.goals);
        ends.starts.sort_by_key(|&start| Reverse(self.closeness[start as usize]));
        let network = Guided {
            lists: self.graph.adjacency.lists(),
            halves: &self.graph.halves,
            closeness: &self.closeness,
        };
        let starts = End { members: &ends.starts, shared: ends.shared_start };
        let goals = End { members: &ends.goals, shared: ends.shared_goal };
        ends.both.len() + self.flow.run(&network, starts, goals, &ends.both, limit)
    }

    /// Breadth-first search from the goals.
    fn measure(&mut self, goals: &[u32]) {
        let (lists, closeness, queue) =
            (self.graph.adjacency.lists(), &mut self.closeness[..], &mut self.queue[..]);
        queue[..self.queued].iter().for_each(|&vertex| closeness[vertex as usize] = 0);
        queue[..goals.len()].copy_from_slice(goals);
        goals.iter().for_each(|&goal| closeness[goal as usize] = u32::MAX);
        let (mut head, mut tail) = (0, goals.len());
        while head < tail {
            let vertex = queue[head];
            let further = closeness[vertex as usize] - 1;
            for &next in lists.of(vertex) {
                if closeness[next as usize] == 0 {
                    (closeness[next as usize], queue[tail]) = (further, next);
                    tail += 1;
                }
            }
            head += 1;
        }
        self.queued = tail;
    }

    pub(super) fn paths(mut self, sources: &[u32], sinks: &[u32], limit: usize) -> DisjointPaths {
        let mut ends = Ends::new(sources, sinks);
        let found = self.run(&mut ends, limit);
        let mut paths = match self.flow.kind {
            Disjoint::Edges => self.follow_edges(),
            Disjoint::Vertices => self
                .flow
                .finished
                .iter()
                .map(|&finish| self.trace_back(finish, ends.shared_goal))
                .collect(),
        };
        let cut = (found < limit).then(|| self.cut(&paths, &ends));
        for path in paths.iter_mut().filter(|_| ends.reversed) {
            path.vertices.reverse();
            path.edges.reverse();
        }
        paths.extend(
            ends.both.iter().map(|&vertex| Path { vertices: vec![vertex], edges: Vec::new() }),
        );
        DisjointPaths { paths, cut }
    }

    fn trace_back(&self, finish: Finish, shared_goal: bool) -> Path {
        let last = if shared_goal {
            Some((finish.before, finish.half))
        } else {
            self.flow.arrival(finish.goal)
        };
        let steps = std::iter::successors(last, |&(vertex, _)| self.flow.arrival(vertex));
        let (mut vertices, mut edges): (Vec<u32>, Vec<u32>) =
            steps.map(|(vertex, half)| (vertex, half / 2)).unzip();
        vertices.reverse();
        edges.reverse();
        vertices.push(finish.goal);
        Path { vertices, edges }
    }

    /// Walks the flow from each start, cutting out the loops that it makes.
    fn follow_edges(&self) -> Vec<Path> {
        let (lists, vertices) = (self.graph.adjacency.lists(), self.graph.vertex_count());
        let mut buffer = Buffer::<u32>::zeroed(3 * vertices);
        let (tried, rest) = buffer.split_at_mut(vertices);
        let (ending_here, on_path) = rest.split_at_mut(vertices);
        self.flow.finished.iter().for_each(|finish| ending_here[finish.goal as usize] += 1);
        let follow = |&start: &u32| {
            let (mut path, mut at) =
                (Path { vertices: vec![start], edges: Vec::new() }, start as usize);
            while ending_here[at] == 0 {
                on_path[at] = 1;
                let slot = lists.slots(at as u32).start + tried[at] as usize;
                tried[at] += 1;
                if !self.flow.carries(self.graph.halves[slot]) {
                    continue;
                }
                at = lists.entries[slot] as usize;
                path.edges.push(self.graph.halves[slot] / 2);
                while on_path[at] != 0 {
                    on_path[path.vertices.pop().map_or(at, |vertex| vertex as usize)] = 0;
                    path.edges.pop();
                }
                path.vertices.push(at as u32);
            }
            ending_here[at] -= 1;
            path.vertices.iter().for_each(|&vertex| on_path[vertex as usize] = 0);
            path
        };
        self.flow.begun.iter().map(follow).collect()
    }

    /// Each path leaves the reached side exactly once.
    fn cut(&self, paths: &[Path], ends: &Ends) -> Cut {
        let mut cut = Cut { vertices: ends.both.clone(), edges: Vec::new() };
        for Path { vertices, edges } in paths {
            let last_reached = vertices.iter().rposition(|&vertex| self.flow.reached(vertex));
            match (last_reached, self.flow.kind) {
                (None, _) => cut.vertices.push(vertices[0]),
                (Some(place), Disjoint::Edges) if place < edges.len() => {
                    cut.edges.push(edges[place])
                }
                (Some(0), Disjoint::Vertices) => cut.edges.push(edges[0]),
                (Some(place), _) => cut.vertices.push(vertices[place]),
            }
        }
        cut
    }
}
