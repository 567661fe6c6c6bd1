//! Each problem's ladder, on the inputs that `generate` makes.

use crate::harness::{Group, Harness};
use perfect_play::judge::{Case, Fault, JUDGES, Judge, Options, Workload};
use std::io::Cursor;
use std::sync::Arc;

const SEED: u64 = 1;
const RECORDED: &str = include_str!("../../data/maximal.tsv");

/// Sizes at which every workload of a problem is timed, besides the maximal one.
const FURTHER: [(&str, usize); 3] =
    [("game-of-sum", 5_000), ("connecting-game", 300), ("connecting-game", 4_096)];

pub fn run(harness: &mut Harness) {
    for &judge in JUDGES {
        let about = judge.about();
        for (index, workload) in about.workloads.iter().enumerate() {
            let mut sizes = vec![about.maximal];
            sizes.extend(
                FURTHER.iter().filter(|(problem, _)| *problem == about.name).map(|(_, size)| size),
            );
            sizes.extend(about.scaling.iter().filter(|_| index == 0));
            sizes.sort_unstable();
            sizes.dedup();
            for size in sizes {
                ladder(harness, judge, workload, size).expect("generated inputs are valid");
            }
        }
    }
}

fn ladder(
    harness: &mut Harness,
    judge: &dyn Judge,
    workload: &'static Workload,
    size: usize,
) -> Result<(), Fault> {
    let (group, variants) =
        (Group { problem: judge.about().name, workload: workload.name, size }, judge.variants());
    let is_maximal = size == judge.about().maximal;
    if !harness.wants(
        &group,
        variants.iter().map(|variant| variant.name).chain(is_maximal.then_some("parse")),
    ) {
        return Ok(());
    }
    let text: Arc<[u8]> = workload.generate(size, SEED).into_bytes().into();
    let each_case = |visit: &mut dyn FnMut(&dyn Case) -> Result<(), Fault>| {
        judge.each_case(Box::new(Cursor::new(text.clone())), &Options::default(), visit)
    };
    if is_maximal {
        harness.time(&group, "parse", &true, || each_case(&mut |_| Ok(())).is_ok());
    }
    each_case(&mut |case| {
        // Off the maximal size, the variants are held to the default's answer.
        let key = format!("{}\t{}\t{size}\t{SEED}\t", group.problem, group.workload);
        let recorded = RECORDED
            .lines()
            .find(|line| line.starts_with(&key))
            .and_then(|line| line.rsplit('\t').next());
        assert_eq!(recorded.is_some(), is_maximal, "data/maximal.tsv is out of date");
        let expected = recorded
            .map_or_else(|| case.answer(variants.len() - 1), |answer| Ok(answer.to_owned()))?;
        for (index, variant) in variants.iter().enumerate().filter(|&(index, _)| case.admits(index))
        {
            let check = || {
                assert_eq!(
                    case.answer(index).expect("it is within its limit"),
                    expected,
                    "{}",
                    variant.name
                )
            };
            harness.time_with(&group, variant.name, check, || case.run(index));
        }
        Ok(())
    })
}
