//! The rule's three quantities straight from their definitions, in 128 bits.

use super::{Column, Position, Totals};

pub(super) fn totals(position: Position<'_>) -> Totals {
    let columns: Vec<Column> = (0..position.len()).map(|index| position.column(index)).collect();
    let slacks = || columns.iter().filter_map(|column| column.slack());
    Totals {
        distance: columns.iter().map(|column| column.gap.abs()).sum(),
        fragile: slacks().count(),
        least_slack: slacks().min().unwrap_or(0),
    }
}
