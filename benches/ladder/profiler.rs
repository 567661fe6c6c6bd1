//! With `--profile-time`, samples the benchmark with `pprof` and writes a flamegraph.

use pprof::{Frames, ProfilerGuard, ProfilerGuardBuilder};
use std::fs::File;
use std::path::Path;

#[derive(Default)]
pub struct Flamegraph(Option<ProfilerGuard<'static>>);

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

impl criterion::profiler::Profiler for Flamegraph {
    fn start_profiling(&mut self, _: &str, _: &Path) {
        // Unwinding from inside these libraries can deadlock.
        let builder = ProfilerGuardBuilder::default()
            .frequency(997)
            .blocklist(&["libc", "libgcc", "pthread", "vdso"]);
        self.0 = Some(builder.build().expect("the profiler starts"));
    }

    fn stop_profiling(&mut self, id: &str, folder: &Path) {
        let Some(guard) = self.0.take() else { return };
        let report =
            guard.report().frames_post_processor(simplify).build().expect("the samples resolve");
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
