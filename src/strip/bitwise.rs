//! The strip 64 columns at a step.

use super::Strip;
use crate::Engine;
use fearless_simd::dispatch;

pub(super) fn pack(cells: &[bool]) -> Vec<u64> {
    /// Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let word = |cells: &[bool; 64]| {
        let eights =
            cells.as_chunks::<8>().0.iter().map(|eight| u64::from_le_bytes(eight.map(u8::from)));
        eights.rev().fold(0, |word, eight| word << 8 | eight.wrapping_mul(GATHER) >> 56)
    };
    let (whole, rest) = cells.as_chunks::<64>();
    let last = (!rest.is_empty())
        .then(|| rest.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell)));
    whole.iter().map(word).chain(last).collect()
}

/// The first column that is all black, or whose black cell meets the last column's at a corner.
pub(super) fn first_blocked(strip: &Strip) -> Option<usize> {
    let mut carries = (0, 0);
    strip.rows[0].iter().zip(&strip.rows[1]).enumerate().find_map(|(word, (&top, &bottom))| {
        let blocked = top & (bottom | bottom << 1 | carries.1) | bottom & (top << 1 | carries.0);
        carries = (top >> 63, bottom >> 63);
        (blocked != 0).then(|| word * 64 + blocked.trailing_zeros() as usize)
    })
}

pub(super) fn most_blackened(engine: &Engine, strip: &Strip) -> u64 {
    // Black cells whose previous one is in the other row. The first counts if it is on top.
    let (mut blacks, mut changes) = (0, 0);
    dispatch!(engine.level, _ => {
        let mut carry = false;
        for (&top, &bottom) in strip.rows[0].iter().zip(&strip.rows[1]) {
            // A top cell starts a carry, an empty column passes it on, and a bottom cell ends it.
            let (sum, carry_out) = (!bottom).carrying_add(top, carry);
            carry = carry_out;
            blacks += u64::from((top | bottom).count_ones());
            changes += u64::from(((sum ^ top) & (top | bottom)).count_ones());
        }
    });
    let first_on_top =
        outer_runs(strip).is_some_and(|(leading, _)| strip.black_row(leading) == Some(0));
    strip.width as u64 - blacks - (changes - u64::from(first_on_top))
}

/// The lengths of the runs at the two walls, unless the strip is all white.
fn outer_runs(strip: &Strip) -> Option<(usize, usize)> {
    let blacks =
        || strip.rows[0].iter().zip(&strip.rows[1]).map(|(top, bottom)| top | bottom).enumerate();
    let (first, last) =
        (blacks().find(|&(_, word)| word != 0)?, blacks().rfind(|&(_, word)| word != 0)?);
    Some((
        first.0 * 64 + first.1.trailing_zeros() as usize,
        strip.width - 1 - (last.0 * 64 + last.1.ilog2() as usize),
    ))
}

pub(super) fn mover_wins(engine: &Engine, strip: &Strip) -> bool {
    // The inner runs can only change the lowest bit.
    outer_runs(strip).is_some_and(|(leading, trailing)| leading ^ trailing > 1)
        || grundy(engine, strip) != 0
}

pub(super) fn grundy(engine: &Engine, strip: &Strip) -> usize {
    let Some((leading, trailing)) = outer_runs(strip) else { return strip.width % 2 };
    leading ^ trailing ^ ((most_blackened(engine, strip) as usize - leading - trailing) % 2)
}
