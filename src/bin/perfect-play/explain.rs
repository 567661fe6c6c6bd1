//! `solve` with `--explain`, `--json` or `--svg`.

use crate::arguments::Solve;
use crate::failure::Failure;
use crate::{svg, terminal};
use perfect_play::judge::{Explanation, Form, Input, List, Options};
use serde_json::json;
use std::io::{self, BufWriter, IsTerminal, Write};

const MOST_ITEMS: usize = 10_000;

pub fn run(
    arguments: &Solve,
    input: Input,
    options: &Options,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let judge = arguments.reading.problem;
    let variant = options.variant.unwrap_or(judge.variants().len() - 1);
    let most = if arguments.all_moves { usize::MAX } else { MOST_ITEMS };
    let on_terminal = io::stdout().is_terminal();
    let (mut out, mut drawn) = (BufWriter::with_capacity(1 << 16, out), Ok(()));
    let outcome = judge.each_case(input, options, &mut |case| {
        let answer = case.answer(variant)?;
        if !arguments.json {
            writeln!(out, "{}", case.line(&answer))?;
        }
        if on_terminal {
            out.flush()?;
        }
        let Explanation { summary, facts, list, picture } = case.explain()?;
        if arguments.json {
            let head = json!({ "problem": judge.about().name, "case": case.number(), "answer": answer, "summary": summary, "witness": facts });
            write_json(&head.to_string(), list, most, &mut out)?;
        } else if arguments.explain {
            writeln!(out, "  {summary}")?;
            picture.iter().filter(|_| on_terminal).try_for_each(|picture| terminal::draw(picture, &mut out))?;
            list.into_iter().try_for_each(|list| write_words(list, most, &mut out))?;
        }
        if let Some((path, picture)) = arguments.svg.as_deref().zip(picture) {
            drawn = svg::save(path, &picture, &summary);
        }
        if on_terminal { out.flush()?; }
Ok(())
    });
    out.flush()?;
    outcome?;
    drawn
}

fn write_words(mut list: List<'_>, most: usize, out: &mut impl Write) -> io::Result<()> {
    for (index, item) in std::iter::from_fn(|| (list.next)(Form::Words)).enumerate() {
        if index == most {
            return writeln!(out, "  Stopped after the first {most}; --all-moves lists them all.");
        }
        writeln!(out, "  {:>3}. {item}", index + 1)?;
    }
    Ok(())
}

/// Streams `list` into the witness, which is the last member of the object `head`.
fn write_json(
    head: &str,
    list: Option<List<'_>>,
    most: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(mut list) = list else { return writeln!(out, "{head}") };
    let open = &head[..head.len() - "}}".len()];
    write!(out, "{open}{}{}:[", if open.ends_with('{') { "" } else { "," }, json!(list.key))?;
    let mut items = std::iter::from_fn(|| (list.next)(Form::Json));
    for (index, item) in items.by_ref().take(most).enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "],\"truncated\":{}}}}}", items.next().is_some())
}
