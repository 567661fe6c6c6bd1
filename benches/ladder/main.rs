//! `cargo bench`: every variant of every problem, and the library beside its peers.
//!
//! Ids are `problem/workload/variant/size`. Every answer is checked before it is timed.

mod harness;
mod kernels;
mod peers;
mod problems;
#[cfg(unix)]
mod profiler;
mod results;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let mut harness = harness::Harness::from_arguments();
    problems::run(&mut harness);
    kernels::run(&mut harness);
    harness.finish();
}
