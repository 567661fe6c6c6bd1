//! Criterion, with three additions: answers are checked, slow calls are timed once, and a table
//! of speed-ups closes the run.

use crate::results::{self, duration, ratio};
use criterion::{BenchmarkId, Criterion, SamplingMode};
use perfect_play::Engine;
use regex::Regex;
use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A call slower than this is not sampled.
const SLOW: Duration = Duration::from_secs(1);
const SAMPLES: usize = 10;

/// Criterion's options that take a value, which is then no filter.
const TAKE_VALUES: &str = "-s -b -c --save-baseline --baseline --baseline-lenient --load-baseline --profile-time --sample-size \
    --warm-up-time --measurement-time --nresamples --noise-threshold --confidence-level --significance-level --color --format \
    --output-format --plotting-backend";

/// The benchmarks on one input.
#[derive(Clone, PartialEq)]
pub struct Group {
    pub problem: &'static str,
    pub workload: &'static str,
    pub size: usize,
}

impl Group {
    fn id(&self, variant: &str) -> String {
        format!("{}/{}/{variant}/{}", self.problem, self.workload, self.size)
    }
}

struct Row {
    group: Group,
    variant: String,
    seconds: f64,
    timed_once: bool,
}

pub struct Harness {
    criterion: Criterion,
    /// Criterion keeps its filter to itself, but inputs are made only if they are wanted.
    filter: Regex,
    is_listing: bool,
    is_profiling: bool,
    is_measuring: bool,
    threads: usize,
    rows: Vec<Row>,
}

impl Harness {
    pub fn from_arguments() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(60))
            .measurement_time(Duration::from_millis(300))
            .nresamples(5_000);
        #[cfg(unix)]
        let criterion = criterion.with_profiler(crate::profiler::Flamegraph::default());
        let arguments: Vec<String> = std::env::args().collect();
        let has = |option: &str| {
            arguments.iter().any(|argument| argument.split('=').next() == Some(option))
        };
        let is_filter = |pair: &&[String]| {
            !pair[1].starts_with('-')
                && !TAKE_VALUES.split_whitespace().any(|option| option == pair[0])
        };
        let filter = arguments.windows(2).find(is_filter).map_or("", |pair| &pair[1]);
        let filter =
            if has("--exact") { format!("^{}$", regex::escape(filter)) } else { filter.to_owned() };
        Self {
            criterion: criterion.configure_from_args(),
            filter: Regex::new(&filter).expect("the filter is a regular expression"),
            is_listing: has("--list"),
            is_profiling: has("--profile-time"),
            is_measuring: has("--bench")
                && !["--list", "--test", "--profile-time", "--load-baseline"].into_iter().any(has),
            threads: rayon::current_num_threads(),
            rows: Vec::new(),
        }
    }

    pub fn wants<'a>(&self, group: &Group, variants: impl IntoIterator<Item = &'a str>) -> bool {
        variants.into_iter().any(|variant| self.filter.is_match(&group.id(variant)))
    }

    /// Times `call` once it has given `expected`.
    pub fn time<T: PartialEq + Debug>(
        &mut self,
        group: &Group,
        variant: &str,
        expected: &T,
        call: impl Fn() -> T,
    ) {
        self.time_with(
            group,
            variant,
            || assert_eq!(&call(), expected, "{}", group.id(variant)),
            &call,
        );
    }

    /// Times `call`, once `check` has passed. `check` must make the same call, once.
    pub fn time_with<T>(
        &mut self,
        group: &Group,
        variant: &str,
        check: impl FnOnce(),
        mut call: impl FnMut() -> T,
    ) {
        if !self.wants(group, [variant]) {
            return;
        }
        let start = Instant::now();
        if !self.is_listing {
            check();
        }
        let first = start.elapsed();
        let timed_once = first > SLOW && !self.is_profiling;
        let mut samples = vec![first.as_secs_f64()];
        if timed_once {
            println!(
                "{}\n{:24}time:   {} (timed once)\n",
                group.id(variant),
                "",
                duration(samples[0])
            );
        } else {
            let mut sampler =
                self.criterion.benchmark_group(format!("{}/{}", group.problem, group.workload));
            sampler.sampling_mode(SamplingMode::Flat);
            if first > Duration::from_millis(20) {
                sampler.measurement_time(first * (SAMPLES as u32 + 5));
            }
            sampler.bench_function(BenchmarkId::new(variant, group.size), |bencher| {
                bencher.iter_custom(|calls| {
                    let start = Instant::now();
                    (0..calls).for_each(|_| drop(black_box(call())));
                    let elapsed = start.elapsed();
                    samples.push(elapsed.as_secs_f64() / calls as f64);
                    elapsed
                });
            });
        }
        // The earlier samples are the warm-up.
        samples.drain(..samples.len().saturating_sub(SAMPLES));
        samples.sort_by(f64::total_cmp);
        self.rows.push(Row {
            group: group.clone(),
            variant: variant.to_owned(),
            seconds: samples[samples.len() / 2],
            timed_once,
        });
    }

    /// Prints the table, and adds its times to those that the report reads.
    pub fn finish(self) {
        self.criterion.final_summary();
        if !self.is_measuring {
            return;
        }
        let simd = Engine::shared().simd_name();
        println!(
            "SIMD level {simd}, {} threads. Speed-ups are over naive, or else over the first row.",
            self.threads
        );
        for rows in self.rows.chunk_by(|a, b| a.group == b.group) {
            let Group { problem, workload, size } = rows[0].group;
            println!("\n{problem}/{workload}, size {size}");
            let base =
                rows.iter().find(|row| row.variant != "parse").map_or(0.0, |row| row.seconds);
            for Row { variant, seconds, timed_once, .. } in rows {
                let speed_up =
                    if variant == "parse" { String::new() } else { ratio(base / seconds) };
                println!(
                    "  {variant:24} {:>10} {speed_up:>12}{}",
                    duration(*seconds),
                    if *timed_once { "  timed once" } else { "" }
                );
            }
        }
        let mut saved = results::load(simd);
        saved.extend(
            self.rows.iter().map(|row| (row.group.id(&row.variant), (row.seconds, row.timed_once))),
        );
        std::fs::write(results::path(simd), serde_json::json!(saved).to_string())
            .expect("the target folder is writable");
    }
}
