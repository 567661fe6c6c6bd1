//! The lane types, and the bound that says which is wide enough for a row.

use crate::Error;
use fearless_simd::prelude::*;
use std::ops::Neg;

/// A type that holds leads exactly up to [`Lane::LARGEST`].
pub(super) trait Lane: SimdElement + Send + Sync + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self> + Neg<Output = Self::Vector<S>>;
    const LARGEST: u64;
    fn narrow(value: i64) -> Self;
    fn widen(self) -> i64;
}

macro_rules! lane {
    ($type:ty, $vector:ident, $largest:expr) => {
        impl Lane for $type {
            type Vector<S: Simd> = S::$vector;
            const LARGEST: u64 = $largest as u64;
            #[inline(always)]
            fn narrow(value: i64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn widen(self) -> i64 {
                self as i64
            }
        }
    };
}

lane!(i16, i16s, i16::MAX);
lane!(i32, i32s, i32::MAX);
// Only AVX-512 has a maximum of 64-bit integers, but every level has one of doubles.
lane!(f64, f64s, 1_u64 << f64::MANTISSA_DIGITS);
lane!(i64, i64s, i64::MAX);

/// Evaluates `$body` with `$lane` as the narrowest [`Lane`] that holds `$bound`.
macro_rules! with_lane {
    ($bound:expr, $lane:ident => $body:expr) => {
        with_lane!($bound, $lane => $body; i16, i32, f64, i64)
    };
    ($bound:expr, $lane:ident => $body:expr; $($type:ty),*) => {
        match $bound {
            $(bound if bound <= <$type as $crate::sum_game::lanes::Lane>::LARGEST => {
                type $lane = $type;
                $body
            })*
            _ => unreachable!("a bound never passes the row's magnitude"),
        }
    };
}
pub(super) use with_lane;

/// A bound on the size of every lead, forced to one side or not, on every stretch of `row`.
///
/// With A the size of the most negative number and M the largest segment sum, the mover's lead lies
/// between −A and M + A, and one forced to start on a given side is at least −A − (M + A).
pub(super) fn lead_bound(row: &[i64]) -> Result<u64, Error> {
    let magnitude = super::magnitude(row)?;
    let (mut sum, mut least_sum, mut best_segment, mut least_number) = (0_i64, 0, 0, 0);
    for &number in row {
        sum += number;
        least_sum = sum.min(least_sum);
        best_segment = (sum - least_sum).max(best_segment);
        least_number = number.min(least_number);
    }
    Ok(magnitude.min(best_segment.unsigned_abs().saturating_add(2 * least_number.unsigned_abs())))
}
