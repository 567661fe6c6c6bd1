//! The times of the latest benchmark runs, one file for each SIMD level.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Seconds a call, and whether that is from a single call, by benchmark id.
pub type Results = BTreeMap<String, (f64, bool)>;

pub fn path(simd: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("ladder-{simd}.json"))
}

pub fn load(simd: &str) -> Results {
    std::fs::read(path(simd))
        .ok()
        .and_then(|text| serde_json::from_slice(&text).ok())
        .unwrap_or_default()
}

/// A time to three significant figures.
pub fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
        .into_iter()
        .find(|&(scale, _)| seconds >= scale)
        .unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn ratio(times: f64) -> String {
    format!("{times:.*}×", usize::from(times < 100.0) + usize::from(times < 2.0))
}
