//! `list`: the tables of variants and workloads.

use perfect_play::judge::{JUDGES, Judge};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn write(as_json: bool, out: &mut impl Write) -> io::Result<()> {
    if as_json {
        return writeln!(out, "{:#}", JUDGES.iter().copied().map(data).collect::<Value>());
    }
    for judge in JUDGES {
        let (about, variants) = (judge.about(), judge.variants());
        writeln!(
            out,
            "{}{}: {}",
            about.name,
            about.alias.map_or(String::new(), |alias| format!(" ({alias})")),
            about.summary
        )?;
        for (index, variant) in variants.iter().enumerate() {
            let default = if index + 1 == variants.len() { "  (default)" } else { "" };
            writeln!(
                out,
                "  variant   {:14} {:26} limit {}{default}",
                variant.name, variant.complexity, variant.limit
            )?;
        }
        for workload in about.workloads {
            writeln!(out, "  workload  {:14} {}", workload.name, workload.summary)?;
        }
        writeln!(out, "  size      {}; the judge's largest is {}\n", about.size_is, about.maximal)?;
    }
    Ok(())
}

fn data(judge: &dyn Judge) -> Value {
    let (about, variants) = (judge.about(), judge.variants());
    let described = variants.iter().enumerate().map(|(index, variant)| {
        json!({
            "name": variant.name,
            "complexity": variant.complexity,
            "limit": variant.limit.most,
            "unit": variant.limit.unit.to_string(),
            "default": index + 1 == variants.len(),
        })
    });
    json!({
        "problem": about.name,
        "alias": about.alias,
        "summary": about.summary,
        "variants": described.collect::<Value>(),
        "workloads": about.workloads.iter().map(|workload| json!({ "name": workload.name, "summary": workload.summary })).collect::<Value>(),
        "size": about.size_is,
        "maximal": about.maximal,
    })
}
