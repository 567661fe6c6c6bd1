//! Bad input gets one message that says where, what was expected and what was found.

use crate::solve;

#[rustfmt::skip]
const REFUSED: &[(&str, &str, &str, &str)] = &[
    ("game-of-sum", "1 5\n3\n1 2", "5\n", "3:4: case 2: expected number 3 of this case's 3, found the end of the input"),
    ("game-of-sum", "1 5\n2\n1.5 2", "5\n", "3:1: case 2: expected number 1 of this case's 2, found `1.5`"),
    ("game-of-sum", "2\n1-2 3", "", "2:1: case 1: expected number 1 of this case's 2, found `1-2`"),
    ("game-of-sum", "1\u{a0}9223372036854775808", "", "1:3: case 1: expected number 1 of this case's 1, found `9223372036854775808`; it has too many digits"),
    ("game-of-sum", "1 5\n0\n7", "5\n", "3:1: case 1: expected nothing after the closing 0, found `7`"),
    ("game-of-sum", "-3 1 2 3", "", "1:1: case 1: expected the count of numbers, at least 1, found `-3`"),
    ("game-of-sum", "2 9223372036854775807 1", "", "1:23: case 1: expected a smaller number, found `1`; the totals could overflow"),
    ("game-of-sum", "My input\n1 5", "", "1:1: case 1: expected the count of numbers, found `My`; if this line is a title"),
    ("game-of-sum", "1 5\n2\n5 1,000\n", "5\n", "3:5: case 3: expected the next case to start a line, found `000`; `1,000` at line 3, column 3"),
    ("inversions", "2\n1,000\n5\n0\n", "", "5:1: case 2: expected number 2 of this case's 5, found the end of the input; `1,000` at line 2"),
    ("inversions", "1 \u{1b}[2J", "", "1:3: case 1: expected number 1 of this case's 1, found `\\u{1b}[2J`"),
    ("inversions", "4000000000\n1 2 3", "", "1:1: case 1: this is past the limit of 250000000 numbers for `partition`"),
    ("number-game", "2\n3 -5", "", "2:3: case 1: expected number 2 of this case's 2, found `-5`; it cannot be negative"),
    ("number-game", "1\n3 4", "BitLGM\n", "2:3: case 1: expected nothing after the last case"),
    ("number-game", "", "", "1:1: case 1: expected the number of piles, found the end of the input"),
    ("odd-puzzle", "2\n1 2\n3 0\n1 3\n3 0", "", "5:1: case 1: tile 3 appears twice (first at line 4); tile 2 is missing"),
    ("mn-puzzle", "1 2\n0 99999999999", "", "2:3: case 1: expected a tile from 0 to 1, found `99999999999`"),
    ("mn-puzzle", "0 3", "", "1:1: case 1: expected the number of rows, at least 1, found `0`"),
    ("game-of-arrays", "1\n1\n1\n1\n1\n2\n1\n1", "", "6:1: case 1: expected a flag, 0 or 1, found `2`"),
    ("game-of-arrays", "2\n1 1 1 1 1 2 1", "Case #1: Tweek\n", "2:14: case 2: expected the number of columns, found the end"),
    ("greater-game", "{1, 2}\n{2, -1}", "", "2:2: case 1: card 2 appears twice (first at line 1)"),
    ("greater-game", "{1, 2, 3} {4}", "", "1:12: case 1: expected 3 numbers in the second list, as in the first, found 1"),
    ("greater-game", "{1, 2} {3, 4", "", "1:13: case 1: expected `}`, found the end of the input"),
    ("greater-game", "1 2 3 4", "", "1:8: case 1: expected two lists"),
    ("greater-game-div2", "1 2\n3 -1", "", "2:3: case 1: expected a card from 1 to 4, found `-1`"),
    ("path-game", "..#.\n...#", "", "2:4: case 1: expected a white path from left to right, found no path through column 4"),
    ("path-game", ". . # .   \n. . . #   ", "", "2:7: case 1: expected a white path"),
    ("connecting-game", "10 11\n12 13\n14", "", "3:1: case 1: expected a list of 2 labels, as in the rows above, found one word"),
    ("game-of-sum", "2\n1,000 2.5\n0", "", "2:7: case 2: expected the count of numbers, found `2.5`; it is not an integer; `1,000` at line 2"),
    ("path-game", "...\n..", "", "2:1: case 1: expected a row of 3 cells, like the first, found a row of 2"),
    ("path-game", "..\n..\n..", "", "3:1: case 1: expected two rows, found a third"),
    ("path-game-div2", "{\"..\", \".x\"}", "", "1:10: case 1: expected `#` or `.`, found `x`"),
    ("path-game-div2", "{\"..\", \"..", "", "1:11: case 1: expected the row's closing quote, found the end of the input"),
    ("connecting-game", "AB\nBA", "", "2:1: case 1: label `B` lies in two pieces: one here, and one at line 1, column 2; --split-regions"),
    ("connecting-game", "10 20 30\n40 50 10", "", "2:7: case 1: label `10` lies in two pieces"),
    ("connecting-game", "AAB\nCD", "", "2:1: case 1: expected a row of 3 cells, like the first, found a row of 2"),
    ("connecting-game", "2 2\nAB\nCD", "", "1:1: case 1: this row is a list of labels but the next is not; if this line is a title"),
    ("connecting-game-div2", "AB\nC<", "", "2:2: case 1: expected a letter or a digit, found `<`"),
];

#[test]
fn each_fault_is_placed_and_named_and_earlier_answers_stand() {
    let wrong = REFUSED.iter().filter_map(|&(problem, text, answers, start)| {
        let found = solve(problem, text);
        (found.0 != answers || !found.1.as_ref().is_some_and(|message| message.starts_with(start)))
            .then_some((text, found))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}
