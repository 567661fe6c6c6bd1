//! The oracle: tries every colouring, on a grid whose labels are `0..regions`.

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) columns: usize,
    pub(super) labels: Vec<u32>,
}

impl Grid {
    /// The cells that share a side with `cell`.
    pub(super) fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (columns, len) = (self.columns, self.labels.len());
        let sideways = [
            (!cell.is_multiple_of(columns)).then(|| cell - 1),
            (cell % columns + 1 < columns).then(|| cell + 1),
        ];
        sideways
            .into_iter()
            .chain([cell.checked_sub(columns), Some(cell + columns).filter(|&below| below < len)])
            .flatten()
    }

    /// Whether red cells join left and right, or else whether blue ones join top and bottom.
    pub(super) fn connects(&self, is_red: impl Fn(u32) -> bool, red: bool) -> bool {
        let (columns, len) = (self.columns, self.labels.len());
        let (place, last): (fn(usize, usize) -> usize, _) = if red {
            (|cell, columns| cell % columns, columns - 1)
        } else {
            (|cell, columns| cell / columns, len / columns - 1)
        };
        let mut stack: Vec<usize> = (0..len).filter(|&cell| place(cell, columns) == 0).collect();
        let mut seen = vec![false; len];
        while let Some(cell) = stack.pop() {
            if is_red(self.labels[cell]) == red && !std::mem::replace(&mut seen[cell], true) {
                if place(cell, columns) == last {
                    return true;
                }
                stack.extend(self.beside(cell));
            }
        }
        false
    }

    /// The fewest red cells that stop blue, and whether there is a draw.
    pub(super) fn solve(&self) -> (u64, bool) {
        let (mut fewest, mut draw) = (u64::MAX, false);
        for colouring in 0..2_u32 << self.labels.iter().max().unwrap() {
            let is_red = |label: u32| colouring >> label & 1 != 0;
            if !self.connects(is_red, false) {
                fewest =
                    fewest.min(self.labels.iter().filter(|&&label| is_red(label)).count() as u64);
                draw = draw || !self.connects(is_red, true);
            }
        }
        (fewest, draw)
    }
}
