//! The fast tokeniser, for windows of text that hold only short numbers and ASCII separators.
//!
//! Bitmasks check a window's spelling and find where its tokens end. The sixteen bytes before each
//! end are copied out, and vector lanes turn those into values with no branch on their length. Any
//! window with something else in it goes to the plain tokeniser.

use super::plain::{self, Dialect, Number, Scan};
use crate::Engine;
use fearless_simd::{dispatch, prelude::*};

const WINDOW: usize = 2048;
/// Bytes copied per token. The first must not be a digit, or the token may be longer.
const TAIL: usize = 16;
/// The most tokens in a window, with room for the overhang of unrolled loops.
const TOKENS: usize = WINDOW / 2 + 16;

struct Scratch {
    /// The window between spaces.
    bytes: [u8; TAIL + WINDOW + 64],
    tails: [[u8; TAIL]; TOKENS],
    values: [i64; TOKENS],
}

pub(super) fn scan<N: Number>(engine: &Engine, text: &[u8], dialect: Dialect, scan: &mut Scan<N>) {
    let mut scratch = Scratch { bytes: [b' '; _], tails: [[0; TAIL]; _], values: [0; _] };
    let mut start = 0;
    while start < text.len() && scan.bad.is_none() {
        let rest = &text[start..];
        let last_gap = || rest[..WINDOW - 1].iter().rposition(|byte| b" \n\t,".contains(byte));
        // A comma goes with the digit after it.
        let len =
            if rest.len() < WINDOW { Some(rest.len()) } else { last_gap().filter(|&len| len > 0) };
        let Some(len) = len else { return plain::scan(text, start, dialect, scan) };
        match window(engine, &rest[..len], dialect, &mut scratch) {
            Some((count, tight_comma)) => {
                dispatch!(engine.level, _ => scan.numbers.extend(scratch.values[..count].iter().map(|&value| N::store(value))));
                scan.tight_comma |= tight_comma;
            }
            None => plain::scan(&text[..start + len], start, dialect, scan),
        }
        start += len;
    }
}

/// Fills `scratch.values`. Returns how many there are and whether a digit follows a comma.
fn window(
    engine: &Engine,
    text: &[u8],
    dialect: Dialect,
    scratch: &mut Scratch,
) -> Option<(usize, bool)> {
    let blocks = text.len() / 64 + 1;
    scratch.bytes[TAIL..][..text.len()].copy_from_slice(text);
    scratch.bytes[TAIL + text.len()..][..64].fill(b' ');
    dispatch!(engine.level, simd => {
        let (count, tight_comma) = gather(simd, blocks, dialect, scratch)?;
        convert(simd, count, scratch).then_some((count, tight_comma))
    })
}

#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    blocks: usize,
    dialect: Dialect,
    scratch: &mut Scratch,
) -> Option<(usize, bool)> {
    let lanes = S::u8s::LEN;
    // Where line breaks must be marked, they count as odd bytes.
    let (feed, carriage) = if dialect.lists { (b' ', b' ') } else { (b'\n', b'\r') };
    let (mut count, mut odd, mut tight, mut signs) = (0, 0, 0, 0);
    let (mut last_token, mut last_minus, mut last_comma) = (0, 0, 0);
    for block in 0..blocks {
        let bytes = &scratch.bytes[block * 64..][..TAIL + 64];
        let (mut digits, mut minus, mut commas, mut spaces) = (0, 0, 0, 0);
        for first in (0..64).step_by(lanes) {
            let vector = S::u8s::from_slice(simd, &bytes[TAIL + first..][..lanes]);
            let is_space = vector.simd_eq(b' ')
                | vector.simd_eq(b'\t')
                | vector.simd_eq(feed)
                | vector.simd_eq(carriage);
            digits |= (vector - b'0').simd_le(9).to_bitmask() << first;
            minus |= vector.simd_eq(b'-').to_bitmask() << first;
            commas |= vector.simd_eq(b',').to_bitmask() << first;
            spaces |= is_space.to_bitmask() << first;
        }
        let follows = |mask: u64, last: &mut u64| mask << 1 | std::mem::replace(last, mask) >> 63;
        let token = digits | minus;
        let after_token = follows(token, &mut last_token);
        odd |= !(token | commas | spaces)
            | minus & after_token
            | follows(minus, &mut last_minus) & !digits;
        tight |= follows(commas, &mut last_comma) & digits;
        signs |= minus;

        let mut ends = after_token & !token;
        let total = count + ends.count_ones() as usize;
        // Eight at a time, so that the branch is nearly always guessed; the overhang is overwritten.
        while count < total {
            for tail in &mut scratch.tails[count..count + 8] {
                tail.copy_from_slice(&bytes[ends.trailing_zeros() as usize..][..TAIL]);
                ends &= ends.wrapping_sub(1);
            }
            count += 8;
        }
        count = total;
    }
    scratch.tails[count..count + 8].fill([b' '; TAIL]);
    (odd == 0 && (dialect.signed || signs == 0)).then_some((count, tight != 0))
}

/// Turns tails into values, unless a token is too long for one.
#[inline(always)]
fn convert<S: Simd>(simd: S, count: usize, scratch: &mut Scratch) -> bool {
    let lanes = S::u64s::LEN;
    let tails = scratch.tails.as_flattened().chunks_exact(TAIL * lanes);
    for (tails, values) in
        tails.zip(scratch.values.chunks_exact_mut(lanes)).take(count.div_ceil(lanes))
    {
        let (first, second) = tails.split_at(8 * lanes);
        let first: S::u64s = S::u8s::from_slice(simd, first).bitcast();
        let (high, low) = first.deinterleave(S::u8s::from_slice(simd, second).bitcast::<S::u64s>());
        let (mut value, mut minus, goes_on) = eight_digits::<S>(simd, low);
        if goes_on.any_true() {
            let (upper, upper_minus, still_goes_on) = eight_digits::<S>(simd, high);
            if (goes_on & still_goes_on).any_true() {
                return false;
            }
            value = goes_on.select(value + (upper & 0xFFFF_FFFF) * 100_000_000, value);
            minus = goes_on.select(upper_minus, minus);
        }
        let value: S::i64s = value.bitcast();
        minus.simd_eq(0).select(value, -value).store_slice(values);
    }
    true
}

/// For eight bytes in each lane: the value of the digits at their end, a bit if a minus comes just
/// before those, and whether all eight are digits.
#[inline(always)]
fn eight_digits<S: Simd>(simd: S, words: S::u64s) -> (S::u64s, S::u64s, S::mask64s) {
    let words = if cfg!(target_endian = "little") { words.swap_bytes() } else { words };
    let bytes: S::i8s = words.bitcast();
    let others: S::u64s = bytes.simd_lt(b'0' as i8).to_vector().bitcast();
    // The borrow runs through the digits and stops at the first other byte.
    let borrowed = others - 1;
    let minus = bytes.simd_eq(b'-' as i8).to_vector().bitcast::<S::u64s>() & !borrowed & others;
    let digits: S::u16s = (words & borrowed & !others & 0x0F0F_0F0F_0F0F_0F0F).bitcast();
    let twos: S::i16s = (digits - (digits >> 8) * 246).bitcast();
    let fours: S::u64s = twos
        .pairwise_dot_product(S::u32s::splat(simd, 100 << 16 | 1).bitcast::<S::i16s>())
        .bitcast();
    (fours - (fours >> 32) * ((1 << 32) - 10_000), minus, others.simd_eq(0))
}
