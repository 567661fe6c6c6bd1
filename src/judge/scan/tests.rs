use super::plain::{self, Dialect, Scan};
use super::vector;
use crate::testing::{engines, seeded};

/// The standard library's reading: the numbers up to the first token that is not one, and whether
/// there is such a token.
fn standard(text: &str, signed: bool) -> (Vec<i64>, bool) {
    let tokens: Vec<&str> = text
        .split(|character: char| character.is_whitespace() || character == ',')
        .filter(|token| !token.is_empty())
        .collect();
    let parse = |token: &&str| {
        let value: i128 = token.replace('−', "-").parse().ok()?;
        if signed {
            i64::try_from(value).ok()
        } else {
            u64::try_from(value).ok().map(|value| value as i64)
        }
    };
    let numbers: Vec<i64> = tokens.iter().map_while(parse).collect();
    let has_bad = numbers.len() < tokens.len();
    (numbers, has_bad)
}

#[test]
fn both_tokenisers_match_the_standard_parser() {
    seeded(3000, |rng| {
        let (signed, oddness, most_digits) =
            (rng.bool(), [0, 0, 1, 30][rng.usize(..4)], [2, 9, 10, 16, 18, 21][rng.usize(..6)]);
        let mut text = String::new();
        for _ in 0..rng.usize(..[5, 900][rng.get_seed() as usize % 2]) {
            if signed && rng.u8(..3) == 0 {
                text.push('-');
            }
            (0..rng.usize(1..most_digits)).for_each(|_| text.push(rng.digit(10)));
            text.push_str([" ", " ", "\n", "\r\n", "\t", ",", ", ", "   "][rng.usize(..8)]);
            if rng.u32(..1000) < oddness {
                text.truncate(text.len() - rng.usize(..2));
                let odd = [
                    "-",
                    "+",
                    "−",
                    "\u{a0}",
                    ".",
                    "/",
                    ":",
                    "x",
                    "\0",
                    "é",
                    "--",
                    "000000",
                    " 18446744073709551615 ",
                    " -9223372036854775808 ",
                    " 18446744073709551616 ",
                ];
                text.push_str(odd[rng.usize(..odd.len())]);
            }
        }
        let text = if rng.bool() { text.trim_end() } else { &text };
        let (dialect, expected) = (Dialect { signed, ..Dialect::UNSIGNED }, standard(text, signed));
        let mut slow = Scan::default();
        plain::scan(text.as_bytes(), 0, dialect, &mut slow);
        assert_eq!((slow.numbers, slow.bad.is_some()), expected, "{text:?}");
        for engine in engines().step_by(2) {
            let mut fast = Scan::<i64>::default();
            vector::scan(&engine, text.as_bytes(), dialect, &mut fast);
            assert_eq!(
                (&fast.numbers, &fast.bad, fast.tight_comma),
                (&expected.0, &slow.bad, slow.tight_comma),
                "{text:?}"
            );
        }
    });
}

#[test]
fn only_thousands_look_grouped() {
    let word = |text: &'static str| plain::grouped_word(text.as_bytes()).map(|word| &text[word]);
    assert_eq!(
        [word("5 -1,000 2"), word("1,2 12,345,678, 9")],
        [Some("1,000"), Some("12,345,678")]
    );
    assert_eq!(
        [word("1,2,300"), word("1000,200"), word("0,100"), word("100, 200"), word(",100")],
        [None; 5]
    );
}
