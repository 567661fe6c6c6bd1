//! Which regions touch, read from the places where borders begin.

use super::Map;
use crate::graph::{Adjacency, Degrees};
use crate::{Engine, bits};
use fearless_simd::dispatch;

/// What makes two regions neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// Two of their cells share a side.
    Side,
    /// Two of their cells share a side or a corner.
    SideOrCorner,
}

/// The region-adjacency graph. See [`Map::neighbours`].
#[derive(Clone, Debug)]
pub struct Neighbours(Adjacency);

impl Neighbours {
    /// The neighbours of `region`, each once and in no set order; none if there is no such region. O(1).
    ///
    /// ```
    /// use perfect_play::regions::{Contact, Map};
    /// assert_eq!(Map::from_labels(1, 2, &[7, 9])?.neighbours(Contact::Side).of(0), [1]);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn of(&self, region: u32) -> &[u32] {
        self.0.get(region).unwrap_or_default()
    }
}

impl Map {
    /// Builds the graph of which regions are in `contact`, in O(cells) time and memory at most.
    ///
    /// ```
    /// use perfect_play::regions::{Contact, Map};
    /// let map = Map::from_labels(2, 2, &[1, 2, 3, 4])?;
    /// assert!(map.neighbours(Contact::SideOrCorner).of(1).contains(&2));
    /// assert!(!map.neighbours(Contact::Side).of(1).contains(&2));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn neighbours(&self, contact: Contact) -> Neighbours {
        let mut adjacency = self.adjacency(Engine::shared(), contact);
        let mut last_seen_from = vec![u32::MAX; self.region_count()];
        adjacency.retain(|region, other| {
            other != region
                && std::mem::replace(&mut last_seen_from[other as usize], region) != region
        });
        Neighbours(adjacency)
    }

    /// Visits each pair of regions in `contact` at least once: where a border between them begins,
    /// which is at a junction or at a top left bend. A region may be paired with itself.
    #[inline(always)]
    pub(super) fn each_contact(&self, contact: Contact, mut visit: impl FnMut(u32, u32)) {
        let regions = &self.run_regions[..];
        for word in 0..self.borders.words() {
            let corners = self.borders.corners(word);
            let (here, over) = (corners.here, corners.over);
            let (up, down, left, right) =
                (over.bits, here.bits, corners.leftward, corners.rightward);
            for bit in bits::ones(down & (right | up & left) & !corners.first_column) {
                visit(regions[here.run(bit) - 1], regions[here.run(bit)]);
            }
            for bit in bits::ones(right & (up & left | down & (up | left)) & corners.under_a_row) {
                visit(regions[over.run(bit)], regions[here.run(bit)]);
            }
            for bit in bits::ones(if contact == Contact::Side { 0 } else { corners.crossings() }) {
                visit(regions[over.run(bit) - 1], regions[here.run(bit)]);
                visit(regions[over.run(bit)], regions[here.run(bit) - 1]);
            }
        }
    }

    /// Neighbours with repeats, which searches need not remove.
    pub(super) fn adjacency(&self, engine: &Engine, contact: Contact) -> Adjacency {
        let mut degrees = Degrees::new(self.region_count());
        dispatch!(engine.level, _ => {
            let mut count = degrees.counter();
            self.each_contact(contact, #[inline(always)] |a, b| {
                count(a);
                count(b);
            });
        });
        let mut adjacency = degrees.into_lists();
        dispatch!(engine.level, _ => {
            let mut add = adjacency.filler();
            self.each_contact(contact, #[inline(always)] |a, b| {
                add(a, b);
                add(b, a);
            });
        });
        adjacency
    }
}
