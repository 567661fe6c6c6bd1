//! Unit flow by depth-first augmenting searches, on any network, for disjoint edges or vertices.
//!
//! The searches of one round share their marks, so a round costs one pass however many paths it
//! finds, and a round that finds none has marked the near side of a cut. A guide only orders the
//! tries; a poor one costs time, never a path.
//!
//! Where vertices must be disjoint, a search that enters a vertex which has a path can only back up
//! along that path, so it goes straight on from the vertex before. No vertex needs splitting.

use crate::buffer::Buffer;
use std::ops::Range;

/// What paths may not share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disjoint {
    Edges,
    Vertices,
}

/// An undirected graph, stored or implied. An edge's two *halves* are numbered 2e and 2e + 1.
pub(crate) trait Network {
    /// The places of the arcs that may leave `vertex`.
    fn slots(&self, vertex: u32) -> Range<usize>;
    /// Where the arc in `slot` leads and which half it is, if it exists.
    fn arc(&self, vertex: u32, slot: usize) -> Option<(u32, u32)>;
    /// Higher for vertices that seem nearer a goal; `aim` is one that is still open.
    fn closeness(&self, vertex: u32, aim: u32) -> u32;
}

const FEW_PATHS: usize = 8;
/// How far a first try may stray uphill. Unchecked, a search that is blocked beside its goal can
/// run off and flood the graph before it backs up one step.
const DETOUR: u32 = 3;

const START: u8 = 1;
const OPEN_GOAL: u8 = 2;

/// In [`Flow::arrivals`]: no path, and a path that begins here. Otherwise the vertex before, plus two.
const FREE: u32 = 0;
const BEGINS: u32 = 1;

/// One step of a search.
#[derive(Clone, Copy)]
struct Frame {
    /// The vertex that the step entered, and by which half.
    entered: u32,
    half: u32,
    /// The vertex that the search goes on from, and how many of its ways are tried.
    at: u32,
    tried: u32,
}

/// The last step of a path.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) before: u32,
    pub(super) half: u32,
    pub(super) goal: u32,
}

/// A flow, and the memory to find one. Running it again costs only what the last run touched.
pub(crate) struct Flow {
    pub(super) kind: Disjoint,
    /// Steps that searches may still take, over all runs.
    pub(crate) budget: usize,
    carries: Buffer<u8>,
    arrivals: Buffer<[u32; 2]>,
    roles: Buffer<u8>,
    marks: Buffer<u32>,
    round: u32,
    detour: u32,
    stack: Vec<Frame>,
    changed: Vec<Frame>,
    /// Where each path found begins, and where each ends, in no common order.
    pub(super) begun: Vec<u32>,
    pub(super) finished: Vec<Finish>,
}

/// One end of a flow: distinct vertices, and whether all paths may share the one.
#[derive(Clone, Copy)]
pub(crate) struct End<'a> {
    pub(crate) members: &'a [u32],
    pub(crate) shared: bool,
}

impl Flow {
    pub(crate) fn new(kind: Disjoint, vertices: usize, halves: usize) -> Self {
        Self {
            kind,
            budget: usize::MAX,
            carries: Buffer::zeroed(halves),
            arrivals: Buffer::zeroed(if kind == Disjoint::Vertices { vertices } else { 0 }),
            roles: Buffer::zeroed(vertices),
            marks: Buffer::zeroed(vertices),
            round: 0,
            detour: DETOUR,
            stack: Vec::new(),
            changed: Vec::new(),
            begun: Vec::new(),
            finished: Vec::new(),
        }
    }

    /// Whether a path runs along `half`.
    pub(crate) fn carries(&self, half: u32) -> bool {
        self.carries[half as usize] != 0
    }

    /// The vertex before `vertex` on its path and the half between, where vertices are disjoint.
    pub(super) fn arrival(&self, vertex: u32) -> Option<(u32, u32)> {
        let [before, half] = self.arrivals[vertex as usize];
        Some((before.checked_sub(2)?, half))
    }

    /// Whether the last round reached `vertex`.
    pub(super) fn reached(&self, vertex: u32) -> bool {
        self.marks[vertex as usize] == self.round
    }

    /// Finds up to `limit` paths between ends with no member in common, and says how many. They
    /// avoid the vertices in `taken`.
    pub(crate) fn run(
        &mut self,
        network: &impl Network,
        starts: End<'_>,
        goals: End<'_>,
        taken: &[u32],
        limit: usize,
    ) -> usize {
        for Frame { entered, half, .. } in self.changed.drain(..) {
            self.carries.get_mut(half as usize).into_iter().for_each(|carries| *carries = 0);
            self.arrivals
                .get_mut(entered as usize)
                .into_iter()
                .for_each(|arrival| arrival[0] = FREE);
        }
        self.begun.clear();
        self.finished.clear();
        for (members, role) in [(starts.members, START), (taken, START), (goals.members, OPEN_GOAL)]
        {
            members.iter().for_each(|&member| self.roles[member as usize] = role);
        }
        let (mut waiting, mut aim) = (starts.members.to_vec(), 0);
        self.detour = DETOUR;
        while self.begun.len() < limit {
            let found_before = self.begun.len();
            self.round += 1;
            // While paths are few, each gets a round of its own, or a failing search would flood twice.
            let round_limit = if found_before < FEW_PATHS { found_before + 1 } else { limit };
            waiting.retain(|&start| {
                if self.begun.len() == round_limit
                    || std::mem::replace(&mut self.marks[start as usize], self.round) == self.round
                {
                    return true;
                }
                self.stack.clear();
                self.stack.push(Frame { entered: start, half: u32::MAX, at: start, tried: 0 });
                while self.begun.len() < round_limit {
                    while aim + 1 < goals.members.len()
                        && self.roles[goals.members[aim] as usize] != OPEN_GOAL
                    {
                        aim += 1;
                    }
                    if !self.search(
                        network,
                        goals.members.get(aim).copied().unwrap_or(start),
                        starts.shared,
                        goals.shared,
                    ) {
                        break;
                    }
                    self.augment(goals.shared);
                    if !starts.shared {
                        return false;
                    }
                }
                true
            });
            match self.begun.len() {
                found if found > found_before => {
                    self.detour = if found < FEW_PATHS { DETOUR } else { u32::MAX }
                }
                _ if self.detour == u32::MAX => break,
                _ => self.detour = u32::MAX,
            }
        }
        for &member in starts.members.iter().chain(taken).chain(goals.members) {
            self.roles[member as usize] = 0;
        }
        self.begun.len()
    }

    /// Goes on from the top of the stack until it ends at an open goal, or is empty.
    fn search(
        &mut self,
        network: &impl Network,
        aim: u32,
        shared_start: bool,
        shared_goal: bool,
    ) -> bool {
        let (root, round) = (self.stack[0].at, self.round);
        let (carries, arrivals, roles, marks) =
            (&self.carries[..], &self.arrivals[..], &self.roles[..], &mut self.marks[..]);
        let mut least_closeness = 0;
        'frames: while let Some(frame) = self.stack.last_mut() {
            let Some(budget) = self.budget.checked_sub(1) else { return false };
            self.budget = budget;
            let (at, slots) = (frame.at, network.slots(frame.at));
            let (degree, here) = (slots.len(), network.closeness(at, aim));
            least_closeness = here.saturating_sub(self.detour).max(least_closeness);
            // Downhill arcs first, then the rest, then back through this vertex itself.
            while frame.tried as usize <= 2 * degree {
                let way = frame.tried as usize;
                frame.tried += 1;
                let (next, half) = if way < 2 * degree {
                    match network
                        .arc(at, slots.start + if way < degree { way } else { way - degree })
                    {
                        Some((next, half)) if next != at => (next, half),
                        _ => continue,
                    }
                } else {
                    (at, u32::MAX)
                };
                let wanted = if way < degree { here.saturating_add(1) } else { least_closeness };
                if marks[next as usize] == round
                    || (wanted > 0 && network.closeness(next, aim) < wanted)
                {
                    continue;
                }
                let role = roles[next as usize];
                let is_shared_goal = role == OPEN_GOAL && shared_goal;
                let blocked = match self.kind {
                    Disjoint::Edges => next == at || carries[half as usize] != 0,
                    Disjoint::Vertices => {
                        role == START || (is_shared_goal && carries[half as usize] != 0)
                    }
                };
                if blocked {
                    continue;
                }
                if !is_shared_goal {
                    marks[next as usize] = round;
                }
                let onward = match arrivals.get(next as usize) {
                    Some(&[before, _]) if before != FREE => before - 2,
                    _ => next,
                };
                if shared_start && onward == root {
                    continue;
                }
                self.stack.push(Frame { entered: next, half, at: onward, tried: 0 });
                if role == OPEN_GOAL {
                    return true;
                }
                continue 'frames;
            }
            self.stack.pop();
        }
        false
    }

    /// Sends a unit along the stack, and leaves only its root.
    fn augment(&mut self, shared_goal: bool) {
        let mut before = None;
        for (step, &Frame { entered, half, at, .. }) in self.stack.iter().enumerate() {
            let is_last = step + 1 == self.stack.len();
            if let Some(before) = before.filter(|_| is_last) {
                self.finished.push(Finish { before, half, goal: entered });
                self.roles[entered as usize] = if shared_goal { OPEN_GOAL } else { 0 };
            }
            match (self.kind, before) {
                (Disjoint::Edges, None) => {}
                (Disjoint::Edges, Some(_)) => {
                    self.carries[half as usize] =
                        1 - std::mem::take(&mut self.carries[half as usize ^ 1])
                }
                (Disjoint::Vertices, _) if is_last && shared_goal => {
                    self.carries[half as usize] = 1
                }
                (Disjoint::Vertices, None) => self.arrivals[entered as usize][0] = BEGINS,
                (Disjoint::Vertices, Some(before)) => {
                    self.arrivals[entered as usize] =
                        [if before == entered { FREE } else { before + 2 }, half];
                }
            }
            before = Some(at);
        }
        self.begun.push(self.stack[0].at);
        self.changed.extend_from_slice(&self.stack);
        self.stack.truncate(1);
    }
}
