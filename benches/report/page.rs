//! The text of `docs/benchmarks.md`.

use crate::results::{Results, duration, ratio};
use crate::targets::{TARGETS, Target};
use perfect_play::judge::{JUDGES, Judge};
use std::fmt::{self, Write};

/// The times at one SIMD level.
pub struct Level {
    pub name: &'static str,
    pub times: Results,
}

impl Level {
    fn seconds(&self, id: &str) -> Option<f64> {
        self.times.get(id).map(|time| time.0)
    }
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        info.lines().find_map(|line| {
            Some(line.split_once(':').filter(|(key, _)| key.trim() == name)?.1.trim())
        })
    };
    match (field("model name"), field("cpu family"), field("model")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        _ => std::env::consts::ARCH.to_owned(),
    }
}

fn compiler() -> String {
    let output = std::process::Command::new("rustc").arg("--version").output();
    output.map_or("an unknown rustc".to_owned(), |output| {
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    })
}

fn table(
    heading: impl IntoIterator<Item = String>,
    text_columns: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let heading: Vec<String> = heading.into_iter().collect();
    let rule = (0..heading.len())
        .map(|column| if column < text_columns { "---" } else { "--:" }.to_owned())
        .collect();
    [heading, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |\n", cells.join(" | ")))
        .collect()
}

fn words<const N: usize>(words: [&str; N]) -> impl Iterator<Item = String> {
    words.into_iter().map(str::to_owned)
}

fn comparison(target: &Target, level: &Level) -> Option<Vec<String>> {
    let (ours, theirs) = target.times(&level.times)?;
    Some(vec![
        target.work.to_owned(),
        target.beside.to_owned(),
        duration(ours),
        duration(theirs),
        ratio(theirs / ours),
    ])
}

pub fn headlines(level: &Level) -> String {
    let rows = TARGETS
        .iter()
        .filter(|target| target.is_headline)
        .filter_map(|target| comparison(target, level));
    let table = table(words(["Work", "Beside", "Ours", "Theirs", "Speed-up"]), 2, rows);
    format!(
        "{table}\nOne thread of {} at the `{}` level, validation and allocation included.\n",
        processor(),
        level.name
    )
}

pub fn render(levels: &[Level]) -> Result<String, fmt::Error> {
    let (best, lower) = (&levels[0], &levels[1..]);
    let mut page = include_str!("method.md")
        .replace("{processor}", &processor())
        .replace("{threads}", &rayon::current_num_threads().to_string())
        .replace("{compiler}", &compiler())
        .replace("{level}", best.name);

    writeln!(page, "\n## Beside the peers\n\n![Speed-ups over the peers](charts/peers.svg)\n")?;
    let heading = words(["Work", "Beside", "Ours", "Theirs", "Speed-up", "Goal"])
        .chain(lower.iter().map(|level| format!("At `{}`", level.name)));
    let row = |target: &Target| {
        let elsewhere = lower.iter().map(|level| {
            target.times(&level.times).map_or(String::new(), |(ours, theirs)| ratio(theirs / ours))
        });
        Some(
            comparison(target, best)?
                .into_iter()
                .chain([format!("{}×", target.goal)])
                .chain(elsewhere)
                .collect(),
        )
    };
    page += &table(heading, 2, TARGETS.iter().filter_map(row));
    page += &losses(best);
    page += &cell_rates(levels);
    page += &draw_scaling(best);
    for &judge in JUDGES {
        page += &ladder(judge, best, lower);
    }
    Ok(page)
}

fn losses(level: &Level) -> String {
    let mut lines = Vec::new();
    for target in TARGETS {
        if let Some((ours, theirs)) =
            target.times(&level.times).filter(|(ours, theirs)| theirs / ours < target.goal)
        {
            lines.push(format!(
                "- {}: {} beside {}, against a goal of {}×.\n",
                target.work,
                ratio(theirs / ours),
                target.beside,
                target.goal
            ));
        }
    }
    for judge in JUDGES {
        let variants = judge.variants();
        let default = variants[variants.len() - 1].name;
        for (id, &(ours, _)) in level
            .times
            .iter()
            .filter(|(id, _)| id.split('/').step_by(2).eq([judge.about().name, default]))
        {
            let rivals = variants.iter().filter_map(|variant| {
                Some((
                    level.seconds(
                        &id.replace(&format!("/{default}/"), &format!("/{}/", variant.name)),
                    )?,
                    variant.name,
                ))
            });
            if let Some((theirs, rival)) =
                rivals.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|rival| ours > 1.25 * rival.0)
            {
                lines.push(format!(
                    "- `{id}` takes {}; `{rival}` takes {}.\n",
                    duration(ours),
                    duration(theirs)
                ));
            }
        }
    }
    let lines =
        if lines.is_empty() { "Nowhere, in this run.\n".to_owned() } else { lines.concat() };
    format!(
        "\n## Where we lose\n\nMissed goals, and inputs on which the default takes a quarter longer than another variant.\n\n{lines}"
    )
}

fn cell_rates(levels: &[Level]) -> String {
    const CELLS: f64 = 20_000.0 * 20_001.0 / 2.0;
    let peak = levels[0]
        .seconds("game-of-sum/peak/vector-operations/2400000")
        .map_or(f64::NAN, |seconds| 2.4e6 / seconds);
    let mut rows = Vec::new();
    for level in levels {
        let vector_bits = [("avx512", 512), ("avx2", 256)]
            .into_iter()
            .find(|known| known.0 == level.name)
            .map_or(128, |known| known.1);
        // Without a maximum of i64, each takes a compare and a select.
        let plain = if level.name == "avx512" { 6 } else { 9 };
        for (workload, lanes, bits, operations) in [
            ("negative", "16-bit", 16, 6),
            ("negative-32", "32-bit", 32, 6),
            ("negative-62", "64-bit, biased", 64, 6),
            ("negative-64", "64-bit", 64, plain),
        ] {
            let Some(seconds) = level.seconds(&format!("game-of-sum/{workload}/value/20000"))
            else {
                continue;
            };
            let (rate, limit) =
                (CELLS / seconds, peak * f64::from(vector_bits / bits) / f64::from(operations));
            rows.push(vec![
                format!("`{}`", level.name),
                lanes.to_owned(),
                operations.to_string(),
                format!("{:.1}", rate / 1e9),
                format!("{:.1}", limit / 1e9),
                format!("{:.0}%", 100.0 * rate / limit),
            ]);
        }
    }
    let table = table(
        words(["Level", "Lanes", "Operations a cell", "Measured", "Limit", "Share"]),
        2,
        rows,
    );
    format!(
        "\n## Game of Sum beside the hardware's limit\n\nBillions of cells a second on one thread, for 20,000 negative numbers, where no tile is skipped.\nThe limit is lanes × {:.1} billion vector operations a second (measured) ÷ operations a cell.\n\n{table}",
        peak / 1e9
    )
}

fn draw_scaling(level: &Level) -> String {
    let workloads = perfect_play::judge::find("connecting-game")
        .into_iter()
        .flat_map(|judge| judge.about().workloads);
    let rows = workloads.map(|workload| {
        let per_cell = |side: u32| {
            Some(
                level.seconds(&format!("connecting-game/{}/linear/{side}", workload.name))? * 1e9
                    / f64::from(side * side),
            )
        };
        [format!("`{}`", workload.name)]
            .into_iter()
            .chain(
                [300, 4096]
                    .map(|side| per_cell(side).map_or(String::new(), |time| format!("{time:.2}"))),
            )
            .collect()
    });
    format!(
        "\n## The draw check is linear\n\nNanoseconds a cell for `Map::has_draw`.\n\n{}",
        table(words(["Workload", "300²", "4096²"]), 1, rows)
    )
}

fn ladder(judge: &dyn Judge, best: &Level, lower: &[Level]) -> String {
    let (about, variants) = (judge.about(), judge.variants());
    let default = variants[variants.len() - 1].name;
    let heading = words(["Workload", "Parsing"])
        .chain(variants.iter().map(|variant| format!("`{}`", variant.name)))
        .chain(words(["Speed-up"]))
        .chain(lower.iter().map(|level| format!("`{default}` at `{}`", level.name)));
    let rows = about.workloads.iter().map(|workload| {
        let id =
            |variant: &str| format!("{}/{}/{variant}/{}", about.name, workload.name, about.maximal);
        let shown = |level: &Level, variant| {
            level.times.get(&id(variant)).map_or("–".to_owned(), |&(seconds, once)| {
                duration(seconds) + if once { " †" } else { "" }
            })
        };
        let speed_up = variants
            .iter()
            .find_map(|variant| best.seconds(&id(variant.name)))
            .zip(best.seconds(&id(default)));
        [format!("`{}`", workload.name), shown(best, "parse")]
            .into_iter()
            .chain(variants.iter().map(|variant| shown(best, variant.name)))
            .chain([speed_up.map_or(String::new(), |(slowest, fastest)| ratio(slowest / fastest))])
            .chain(lower.iter().map(|level| shown(level, default)))
            .collect()
    });
    let shapes: String = about
        .workloads
        .iter()
        .map(|workload| format!("- `{}`: {}\n", workload.name, workload.summary))
        .collect();
    let peers: Vec<_> = TARGETS
        .iter()
        .filter(|target| {
            target.ids[2].starts_with("peer") && target.ids[0].split('/').next() == Some(about.name)
        })
        .collect();
    let peers = if peers.is_empty() {
        ""
    } else {
        "Its kernels are also timed [beside the peers](#beside-the-peers).\n\n"
    };
    format!(
        "\n## {0}\n\nAt {1} {2}.\n\n{3}\n{shapes}\n{peers}![Time against size](charts/{0}.svg)\n",
        about.name,
        about.maximal,
        about.size_is,
        table(heading, 1, rows)
    )
}
