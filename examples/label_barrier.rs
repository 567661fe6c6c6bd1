//! The smallest firebreak of whole parcels across a label image: `cargo run --example label_barrier`.

use perfect_play::Cell;
use perfect_play::regions::{Contact, Map};

fn main() -> Result<(), perfect_play::Error> {
    #[rustfmt::skip]
    let parcels = [
        10, 10, 10, 20, 20, 20,
        30, 10, 10, 20, 40, 40,
        30, 50, 60, 60, 20, 70,
        80, 80, 80, 70, 70, 70,
    ];
    // Parcel 20 lies in two pieces, which `from_labels` would refuse.
    let map = Map::from_pieces(4, 6, &parcels)?;
    let (barrier, neighbours) = (map.min_barrier(), map.neighbours(Contact::Side));
    println!("{} cells cut top from bottom:", barrier.cells);
    for (number, region) in
        barrier.regions.iter().filter_map(|&number| Some((number, map.region(number)?)))
    {
        println!(
            "  parcel {}: area {}, neighbours {}",
            region.label,
            region.cells,
            neighbours.of(number).len()
        );
    }
    for row in 0..4 {
        let is_barrier = |column| {
            map.region_at(Cell { row, column })
                .is_some_and(|number| barrier.regions.contains(&number))
        };
        println!(
            "{}",
            (0..6).map(|column| if is_barrier(column) { '#' } else { '.' }).collect::<String>()
        );
    }
    Ok(())
}
