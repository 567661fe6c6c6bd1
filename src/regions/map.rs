//! The validated map, and what it tells about its regions.

use super::borders::Borders;
use super::runs::{self, Labelling};
use crate::buffer::Buffer;
use crate::{Cell, Engine, Error, Limit, Unit, bits};
use fearless_simd::{SimdIntElement, dispatch};

pub(crate) const CELLS: Limit = Unit::Cells.up_to(16_384 * 16_384);

/// A grid divided into regions, numbered from 0 by their first cells in reading order.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) borders: Borders,
    pub(super) run_regions: Buffer<u32>,
    pub(super) sizes: Buffer<u32>,
    pub(super) first_cells: Buffer<u32>,
    labels: Vec<u32>,
    /// A bit for each [`Side`] that a region touches.
    sides: Vec<u8>,
}

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first row.
    Top,
    /// The last column.
    Right,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
}

/// What a map knows of one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The label of its cells.
    pub label: u32,
    /// How many cells it has.
    pub cells: u64,
    /// Its first cell in reading order.
    pub first_cell: Cell,
    sides: u8,
}

impl Region {
    /// Whether it has a cell on `side` of the board. O(1).
    ///
    /// ```
    /// use perfect_play::regions::{Map, Side};
    /// let left = Map::from_labels(1, 2, &[7, 9])?.region(0).unwrap();
    /// assert!(left.touches(Side::Left) && !left.touches(Side::Right));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn touches(&self, side: Side) -> bool {
        self.sides >> side as u8 & 1 != 0
    }
}

/// What to do with a label that lies in several pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pieces {
    Refuse,
    Split,
}

impl Map {
    /// The map whose regions are the cells of each label, given row by row. Labels are any `u32`.
    ///
    /// Takes O(cells) time and memory, and O(regions log regions) more for very sparse labels.
    ///
    /// # Errors
    ///
    /// [`Error::SplitLabel`] if a label's cells are not connected through their sides,
    /// [`Error::WrongLength`] unless there are `rows × columns` labels, [`Error::TooFew`] if there
    /// are none, and [`Error::PastLimit`] past 16,384² cells.
    ///
    /// # Examples
    ///
    /// ```
    /// use perfect_play::regions::Map;
    /// assert_eq!(Map::from_labels(2, 2, &[5, 5, 0, 5])?.region_count(), 2);
    /// assert!(Map::from_labels(2, 2, &[5, 0, 0, 5]).is_err());
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn from_labels(rows: usize, columns: usize, labels: &[u32]) -> Result<Self, Error> {
        Self::new(Engine::shared(), rows, columns, labels, Pieces::Refuse)
    }

    /// As [`from_labels`](Self::from_labels), with its cost and other errors, but each connected
    /// piece of a label is a region of its own.
    ///
    /// ```
    /// assert_eq!(perfect_play::regions::Map::from_pieces(2, 2, &[5, 0, 0, 5])?.region_count(), 4);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn from_pieces(rows: usize, columns: usize, labels: &[u32]) -> Result<Self, Error> {
        Self::new(Engine::shared(), rows, columns, labels, Pieces::Split)
    }

    pub(crate) fn new<L: SimdIntElement + Into<u32> + Sync>(
        engine: &Engine,
        rows: usize,
        columns: usize,
        labels: &[L],
        pieces: Pieces,
    ) -> Result<Self, Error> {
        Error::check_length("labels", rows.saturating_mul(columns), labels.len())?;
        Error::check_enough("cells", 1, labels.len())?;
        CELLS.admit("Map", labels.len() as u64)?;
        let borders = Borders::new(engine, labels, columns);
        let Labelling { run_regions, sizes, first_cells } = runs::label(engine, &borders);
        let labels =
            first_cells[..sizes.len()].iter().map(|&cell| labels[cell as usize].into()).collect();
        let mut map = Self {
            rows,
            columns,
            borders,
            run_regions,
            sizes,
            first_cells,
            labels,
            sides: Vec::new(),
        };
        map.sides = dispatch!(engine.level, _ => map.find_sides());
        if pieces == Pieces::Refuse {
            map.check_connected()?;
        }
        Ok(map)
    }

    fn check_connected(&self) -> Result<(), Error> {
        let words = self.labels.iter().fold(0, |most, &label| most.max(label)) as usize / 64 + 1;
        let repeated = if words <= 4 * self.labels.len() {
            let mut seen = vec![0; words];
            self.labels.iter().copied().find(|&label| {
                let repeats = bits::get(&seen, label as usize);
                bits::set(&mut seen, label as usize);
                repeats
            })
        } else {
            let mut sorted = self.labels.clone();
            sorted.sort_unstable();
            sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
        };
        let Some(label) = repeated else { return Ok(()) };
        let mut pieces =
            self.regions().filter(|region| region.label == label).map(|region| region.first_cell);
        pieces
            .next()
            .zip(pieces.next())
            .map_or(Ok(()), |(first, second)| Err(Error::SplitLabel { label, first, second }))
    }

    #[inline(always)]
    fn find_sides(&self) -> Vec<u8> {
        let (mut sides, regions) = (vec![0; self.region_count()], &self.run_regions[..]);
        let mut touch = |side: Side, regions: &[u32]| {
            regions.iter().for_each(|&region| sides[region as usize] |= 1 << side as u8)
        };
        let mut first = 0;
        for row in 0..self.rows {
            let last = self.borders.run_of((row + 1) * self.columns - 1);
            touch(Side::Left, &regions[first..=first]);
            touch(Side::Right, &regions[last..=last]);
            touch(Side::Top, if row == 0 { &regions[first..=last] } else { &[] });
            touch(Side::Bottom, if row + 1 == self.rows { &regions[first..=last] } else { &[] });
            first = last + 1;
        }
        sides
    }

    /// The numbers of rows and columns, in O(1).
    ///
    /// ```
    /// assert_eq!(perfect_play::regions::Map::from_labels(1, 2, &[7, 9])?.shape(), (1, 2));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The number of regions, in O(1).
    ///
    /// ```
    /// assert_eq!(perfect_play::regions::Map::from_labels(1, 3, &[7, 7, 9])?.region_count(), 2);
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    #[inline]
    pub fn region_count(&self) -> usize {
        self.labels.len()
    }

    /// The region numbered `region`, if there is one. O(1).
    ///
    /// ```
    /// let region = perfect_play::regions::Map::from_labels(1, 3, &[7, 9, 9])?.region(1).unwrap();
    /// assert_eq!((region.label, region.cells), (9, 2));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn region(&self, region: u32) -> Option<Region> {
        ((region as usize) < self.region_count()).then(|| self.describe(region as usize))
    }

    /// Every region in order of number, at O(1) each.
    ///
    /// ```
    /// let map = perfect_play::regions::Map::from_labels(1, 3, &[7, 9, 9])?;
    /// assert!(map.regions().map(|region| region.label).eq([7, 9]));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn regions(&self) -> impl ExactSizeIterator<Item = Region> + '_ {
        (0..self.region_count()).map(|region| self.describe(region))
    }

    fn describe(&self, region: usize) -> Region {
        let first_cell = Cell::at(self.first_cells[region] as usize, self.columns);
        Region {
            label: self.labels[region],
            cells: self.sizes[region].into(),
            first_cell,
            sides: self.sides[region],
        }
    }

    /// The number of the region that holds `cell`, or `None` off the board. O(1).
    ///
    /// ```
    /// use perfect_play::{Cell, regions::Map};
    /// assert_eq!(Map::from_labels(1, 2, &[7, 9])?.region_at(Cell { row: 0, column: 1 }), Some(1));
    /// # Ok::<(), perfect_play::Error>(())
    /// ```
    pub fn region_at(&self, Cell { row, column }: Cell) -> Option<u32> {
        (row < self.rows && column < self.columns)
            .then(|| self.region_of(row * self.columns + column))
    }

    #[inline(always)]
    pub(super) fn region_of(&self, cell: usize) -> u32 {
        self.run_regions[self.borders.run_of(cell)]
    }

    #[inline(always)]
    pub(super) fn touches(&self, region: usize, side: Side) -> bool {
        self.sides[region] >> side as u8 & 1 != 0
    }

    /// The regions on `side`.
    pub(super) fn along(&self, side: Side) -> impl Iterator<Item = u32> + '_ {
        (0..self.region_count() as u32).filter(move |&region| self.touches(region as usize, side))
    }

    pub(super) fn size(&self, unit: Unit) -> u64 {
        (if unit == Unit::Regions { self.region_count() } else { self.borders.cells }) as u64
    }
}
