//! How well two judges agree: `cargo run --example rank_correlation`.

use perfect_play::inversions::{kendall_distance, kendall_tau};

fn main() -> Result<(), perfect_play::Error> {
    let first_scores = [9.1, 7.4, 7.4, 8.8, 5.0, 6.2];
    let second_scores = [8.5, 7.9, 6.0, 9.0, 5.5, 5.5];
    println!("tau-b of the scores: {:.3}", kendall_tau(&first_scores, &second_scores)?);

    let first_ranks = [1, 3, 4, 2, 6, 5];
    let second_ranks = [2, 3, 4, 1, 5, 6];
    println!("pairs ranked in opposite orders: {}", kendall_distance(&first_ranks, &second_ranks)?);
    Ok(())
}
