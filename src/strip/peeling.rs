//! Drops two empty columns from both ends for as long as both ends have them.

use super::{Strip, closed_form};

pub(super) fn mover_wins(strip: &Strip) -> bool {
    let is_empty = |columns: std::ops::Range<usize>| {
        columns.into_iter().all(|column| strip.black_row(column).is_none())
    };
    let (mut start, mut end) = (0, strip.width);
    loop {
        if end - start < 4 && is_empty(start..end) {
            return (end - start) % 2 == 1;
        }
        let pair = (end - start).min(2);
        match (is_empty(start..start + pair), is_empty(end - pair..end)) {
            (true, true) => (start, end) = (start + 2, end - 2),
            // Each peeling took four moves away, so the whole strip has the parity of what is left.
            (false, false) => return closed_form::most_blackened(strip) % 2 == 1,
            _ => return true,
        }
    }
}
