//! The generators: valid at every size, and the same as when `data/maximal.tsv` was written.

use perfect_play::judge::{JUDGES, Options};
use std::io::Cursor;

fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

#[test]
fn maximal_inputs_match_their_checksums_and_answers() {
    let mut table = "problem\tworkload\tsize\tseed\tbytes\tfnv1a-64\tanswer\n".to_owned();
    for judge in JUDGES {
        let about = judge.about();
        for workload in about.workloads {
            let text = workload.generate(about.maximal, 1);
            table += &format!(
                "{}\t{}\t{}\t1\t{}\t{:016x}\t",
                about.name,
                workload.name,
                about.maximal,
                text.len(),
                fnv1a(&text)
            );
            let read =
                judge.each_case(Box::new(Cursor::new(text)), &Options::default(), &mut |case| {
                    table += &(case.answer(judge.variants().len() - 1)? + "\n");
                    Ok(())
                });
            read.unwrap();
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/maximal.tsv");
    if std::env::var_os("RECORD_DATA").is_some() {
        std::fs::write(path, &table).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(table.lines()),
        "if this is meant, run with RECORD_DATA=1"
    );
}

#[test]
fn every_variant_agrees_on_every_small_workload() {
    for judge in JUDGES {
        for (workload, size) in judge
            .about()
            .workloads
            .iter()
            .flat_map(|workload| (1..14).map(move |size| (workload, size)))
        {
            let (text, mut cases) = (workload.generate(size, size as u64), 0);
            let read =
                judge.each_case(Box::new(Cursor::new(text)), &Options::default(), &mut |case| {
                    for variant in
                        (1..judge.variants().len()).filter(|&variant| case.admits(variant))
                    {
                        assert_eq!(case.answer(variant)?, case.answer(0)?);
                    }
                    cases += 1;
                    case.explain().map(drop)
                });
            assert!(
                read.is_ok() && cases == 1,
                "{} {} {size}: {read:?}",
                judge.about().name,
                workload.name
            );
        }
    }
}
