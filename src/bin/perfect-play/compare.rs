//! `compare`: every variant on the same cases, parsed once.

use crate::failure::{Failure, is_past_limit};
use perfect_play::judge::{Case, Fault, Input, Judge, Options};
use std::io::Write;
use std::time::{Duration, Instant};

/// A first case quicker than this is run again until this has passed, to warm up and to outlast the clock.
const SETTLING: Duration = Duration::from_millis(2);

#[derive(Default)]
struct Score {
    seconds: f64,
    first_answer: Option<String>,
    past_limit: bool,
}

pub fn run(
    judge: &dyn Judge,
    input: Input,
    options: &Options,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let variants = judge.variants();
    let mut scores: Vec<Score> = variants.iter().map(|_| Score::default()).collect();
    let (mut cases, mut disagreement) = (0, None);
    let outcome = judge.each_case(input, options, &mut |case| {
        // The default goes first: it finds a bad case soonest, and the others are held to it.
        let mut expected: Option<String> = None;
        for (index, score) in
            scores.iter_mut().enumerate().rev().filter(|(_, score)| !score.past_limit)
        {
            let (answer, seconds) = match timed(case, index) {
                Err(fault) if is_past_limit(&fault) && expected.is_some() => {
                    score.past_limit = true;
                    continue;
                }
                found => found?,
            };
            let expected = expected.get_or_insert_with(|| answer.clone());
            if answer != *expected && disagreement.is_none() {
                disagreement = Some(format!(
                    "case {}: `{}` answers {answer}, but the default answers {expected}",
                    case.number(),
                    variants[index].name
                ));
            }
            score.seconds += seconds;
            score.first_answer.get_or_insert(answer);
        }
        cases += 1;
        Ok(())
    });
    if cases > 0 {
        let heading = if cases == 1 { "answer".to_owned() } else { format!("answer 1 of {cases}") };
        let slowest = scores.iter().position(|score| !score.past_limit).unwrap_or(0);
        let mut table = format!(
            "{:14} {heading:>20} {:>10}  speed-up over {}\n",
            "variant", "time", variants[slowest].name
        );
        for (variant, score) in variants.iter().zip(&scores) {
            table += &match &score.first_answer {
                Some(answer) if !score.past_limit => {
                    let (time, ratio) = (
                        Duration::from_secs_f64(score.seconds),
                        scores[slowest].seconds / score.seconds,
                    );
                    format!("{:14} {answer:>20} {time:>10.2?}  {ratio:.1}×\n", variant.name)
                }
                _ => format!("{:14} skipped: past its limit of {}\n", variant.name, variant.limit),
            };
        }
        out.write_all(table.as_bytes())?;
    }
    outcome?;
    disagreement.map_or(Ok(()), |message| Err(Failure::Other(message)))
}

fn timed(case: &dyn Case, variant: usize) -> Result<(String, f64), Fault> {
    let start = Instant::now();
    let answer = case.answer(variant)?;
    let (mut spent, mut runs) = (start.elapsed(), 1_u32);
    while case.number() == 1 && spent < SETTLING {
        runs *= 2;
        let start = Instant::now();
        (0..runs).try_for_each(|_| case.run(variant))?;
        spent = start.elapsed();
    }
    Ok((answer, spent.as_secs_f64() / f64::from(runs)))
}
