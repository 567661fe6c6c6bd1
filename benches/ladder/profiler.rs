//! With `--profile-time`, samples the benchmark with `pprof` and writes a flamegraph.
//!
//! `pprof` files all the samples of one function under the inlined frames of the first, and here
//! whole kernels are inlined. So the run is cut into short slices, each with its own first sample.

use pprof::{Frames, ProfilerGuardBuilder, Report};
use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

const SLICE: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct Flamegraph(Option<(Sender<()>, JoinHandle<Report>)>);

/// Keeps the frames of this crate and of its peers, so that the kernels' names stand out.
fn simplify(frames: &mut Frames) {
    let is_shown = |name: String| {
        let name = name.trim_start_matches('<');
        !name.contains("{{closure}}")
            && [
                "perfect_play::",
                "ladder::peers",
                "kendalls",
                "pathfinding",
                "ac_library",
                "fenwick",
            ]
            .iter()
            .any(|start| name.starts_with(start))
    };
    frames.frames.iter_mut().for_each(|inlined| inlined.retain(|symbol| is_shown(symbol.name())));
    frames.thread_name = "all threads".to_owned();
}

/// One slice's samples, and whether the run goes on.
fn slice(stop: &mpsc::Receiver<()>) -> (Report, bool) {
    // Unwinding from inside these libraries can deadlock.
    let builder = ProfilerGuardBuilder::default()
        .frequency(499)
        .blocklist(&["libc", "libgcc", "pthread", "vdso"]);
    let guard = builder.build().expect("the profiler starts");
    let goes_on = stop.recv_timeout(SLICE) == Err(RecvTimeoutError::Timeout);
    let mut report =
        guard.report().frames_post_processor(simplify).build().expect("the samples resolve");
    // The profiler's own thread has none of the frames that are kept.
    report.data.retain(|frames, _| frames.frames.iter().any(|inlined| !inlined.is_empty()));
    (report, goes_on)
}

impl criterion::profiler::Profiler for Flamegraph {
    fn start_profiling(&mut self, _: &str, _: &Path) {
        let (stop, stopped) = mpsc::channel();
        let sampler = std::thread::spawn(move || {
            let (mut whole, mut goes_on) = slice(&stopped);
            while goes_on {
                let next;
                (next, goes_on) = slice(&stopped);
                next.data
                    .into_iter()
                    .for_each(|(frames, count)| *whole.data.entry(frames).or_default() += count);
            }
            whole
        });
        self.0 = Some((stop, sampler));
    }

    fn stop_profiling(&mut self, id: &str, folder: &Path) {
        let Some((stop, sampler)) = self.0.take() else { return };
        drop(stop);
        let report = sampler.join().expect("the sampler ends");
        let path = folder.join("flamegraph.svg");
        let file = std::fs::create_dir_all(folder)
            .and_then(|()| File::create(&path))
            .expect("the target folder is writable");
        let mut options = pprof::flamegraph::Options::default();
        (options.title, options.min_width, options.deterministic) = (id.to_owned(), 0.2, true);
        report.flamegraph_with_options(file, &mut options).expect("the flamegraph is written");
        println!("flamegraph: {}", path.display());
    }
}
