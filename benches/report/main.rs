//! `cargo bench --bench report`: turns the latest `cargo bench` times into `docs/benchmarks.md`,
//! its charts, and the README's headline figures.

mod charts;
mod page;
#[path = "../ladder/results.rs"]
mod results;
mod targets;

use perfect_play::Engine;
use std::error::Error;
use std::path::Path;

const HEADLINES_START: &str = "<!-- headlines: written by `cargo bench --bench report` -->\n";
const HEADLINES_END: &str = "<!-- end of headlines -->";

fn main() -> Result<(), Box<dyn Error>> {
    let levels: Vec<page::Level> = Engine::every_level()
        .map(|engine| page::Level {
            name: engine.simd_name(),
            times: results::load(engine.simd_name()),
        })
        .filter(|level| !level.times.is_empty())
        .collect();
    let best = levels.first().ok_or("there are no results yet: run `cargo bench` first")?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = root.join("docs/charts");
    std::fs::create_dir_all(&folder)?;
    charts::speed_ups(&folder.join("peers.svg"), &best.times)?;
    for &judge in perfect_play::judge::JUDGES {
        charts::scaling(&folder.join(format!("{}.svg", judge.about().name)), judge, &best.times)?;
    }
    std::fs::write(root.join("docs/benchmarks.md"), page::render(&levels)?)?;

    let readme = std::fs::read_to_string(root.join("README.md"))?;
    let (before, rest) = readme.split_once(HEADLINES_START).ok_or("the README has no headlines")?;
    let (_, after) = rest.split_once(HEADLINES_END).ok_or("the README's headlines do not end")?;
    std::fs::write(
        root.join("README.md"),
        [before, HEADLINES_START, &page::headlines(best), HEADLINES_END, after].concat(),
    )?;
    println!("wrote {}", root.join("docs/benchmarks.md").display());
    Ok(())
}
