//! Deals a solvable 15-puzzle and solves it: `cargo run --example sliding_puzzle`.

use perfect_play::sliding::{Direction, Puzzle, Solution, shuffle};

fn main() -> Result<(), perfect_play::Error> {
    let board = shuffle(4, 4, 2027)?;
    board.chunks(4).for_each(|row| println!("{row:2?}"));
    match (Puzzle { rows: 4, columns: 4, start: &board, goal: None }).solve()? {
        Solution::Reachable(moves) => {
            let arrow = |direction| match direction {
                Direction::Up => '↑',
                Direction::Down => '↓',
                Direction::Left => '←',
                Direction::Right => '→',
            };
            println!("move the blank: {}", moves.map(arrow).collect::<String>());
        }
        Solution::Unreachable(obstacle) => println!("no solution: {obstacle:?}"),
    }
    Ok(())
}
