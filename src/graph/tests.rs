use super::*;
use crate::testing::seeded;
use fastrand::Rng;
use std::collections::BTreeSet;

struct Case {
    vertices: usize,
    edges: Vec<(u32, u32)>,
    sources: Vec<u32>,
    sinks: Vec<u32>,
}

fn random_case(rng: &mut Rng) -> Case {
    let most = [4, 12, 60][rng.usize(..3)];
    let vertices = rng.u32(1..most);
    let edges =
        (0..rng.u32(..vertices * 3)).map(|_| (rng.u32(..vertices), rng.u32(..vertices))).collect();
    let mut set =
        || (0..[0, 1, 1, 1, 2, 3, 6, 12][rng.usize(..8)]).map(|_| rng.u32(..vertices)).collect();
    Case { vertices: vertices as usize, edges, sources: set(), sinks: set() }
}

/// Checks the paths by the rules, and the cut by deleting it: together they prove the count.
fn verify(case: &Case, found: &DisjointPaths, kind: Disjoint, limit: usize) {
    let [sources, sinks] =
        [&case.sources, &case.sinks].map(|set| set.iter().copied().collect::<BTreeSet<u32>>());
    let lone =
        |vertex: u32| [&sources, &sinks].iter().any(|set| set.len() == 1 && set.contains(&vertex));
    let (mut edges, mut vertices, mut firsts, mut lasts) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for path in &found.paths {
        let (first, last) = (path.vertices[0], *path.vertices.last().unwrap());
        assert!(sources.contains(&first) && (firsts.insert(first) || sources.len() == 1));
        assert!(sinks.contains(&last) && (lasts.insert(last) || sinks.len() == 1));
        assert_eq!(path.vertices.iter().collect::<BTreeSet<_>>().len(), path.edges.len() + 1);
        for (pair, &edge) in path.vertices.windows(2).zip(&path.edges) {
            assert!(
                [(pair[0], pair[1]), (pair[1], pair[0])].contains(&case.edges[edge as usize])
                    && edges.insert(edge)
            );
        }
        assert!(
            kind == Disjoint::Edges
                || path.vertices.iter().all(|&vertex| vertices.insert(vertex) || lone(vertex))
        );
    }
    let Some(cut) = &found.cut else { return assert_eq!(found.paths.len(), limit) };
    assert!(found.paths.len() < limit);
    assert_eq!(cut.vertices.len() + cut.edges.len(), found.paths.len());
    let struck = |own: &BTreeSet<u32>, other: &BTreeSet<u32>| -> BTreeSet<u32> {
        let stays =
            |vertex: &u32| !cut.vertices.contains(vertex) || (own.len() == 1 && other.len() > 1);
        own.iter().copied().filter(stays).collect()
    };
    let deleted =
        |vertex| kind == Disjoint::Vertices && cut.vertices.contains(&vertex) && !lone(vertex);
    let mut reached = struck(&sources, &sinks);
    for _ in 0..case.vertices {
        for (edge, &(a, b)) in (0..).zip(&case.edges) {
            if !cut.edges.contains(&edge)
                && !deleted(a)
                && !deleted(b)
                && (reached.contains(&a) || reached.contains(&b))
            {
                reached.extend([a, b]);
            }
        }
    }
    assert!(reached.is_disjoint(&struck(&sinks, &sources)));
    assert!(
        cut.vertices
            .iter()
            .all(|&vertex| !lone(vertex) || (sources.contains(&vertex) && sinks.contains(&vertex)))
    );
}

#[test]
fn disjoint_paths_are_valid_and_their_cuts_separate() {
    seeded(6000, |rng| {
        let case = random_case(rng);
        let graph = Graph::from_edges(case.vertices, &case.edges).unwrap();
        let limit = [0, 1, 2, 4, usize::MAX, usize::MAX][rng.usize(..6)];
        let by_edges = graph.edge_disjoint_paths(&case.sources, &case.sinks, limit).unwrap();
        let by_vertices = graph.vertex_disjoint_paths(&case.sources, &case.sinks, limit).unwrap();
        for (found, kind) in [(by_edges, Disjoint::Edges), (by_vertices, Disjoint::Vertices)] {
            verify(&case, &found, kind, limit);
            let mut reused = PathFinder::new(&graph, kind);
            reused.count(&[0], &case.sources, usize::MAX);
            assert_eq!(reused.count(&case.sources, &case.sinks, limit), found.paths.len());
        }
    });
}

#[test]
fn shortest_paths_match_relaxation() {
    seeded(3000, |rng| {
        let case = random_case(rng);
        let most = [2, 100, 10_000, 1 << 50][rng.usize(..4)];
        let weights: Vec<u64> = (0..case.vertices).map(|_| rng.u64(..most)).collect();
        let mut best = vec![None; case.vertices];
        case.sources
            .iter()
            .for_each(|&source| best[source as usize] = Some(weights[source as usize]));
        for _ in 0..case.vertices {
            for (from, to) in case
                .edges
                .iter()
                .flat_map(|&(a, b)| [(a as usize, b as usize), (b as usize, a as usize)])
            {
                best[to] =
                    best[to].into_iter().chain(best[from].map(|before| before + weights[to])).min();
            }
        }
        let graph = Graph::from_edges(case.vertices, &case.edges).unwrap();
        let route = graph.shortest_path(&weights, &case.sources, &case.sinks).unwrap();
        assert_eq!(
            route.as_ref().map(|route| route.weight),
            case.sinks.iter().filter_map(|&sink| best[sink as usize]).min()
        );
        if let Some(Route { weight, vertices }) = route {
            assert!(
                case.sources.contains(&vertices[0])
                    && case.sinks.contains(vertices.last().unwrap())
            );
            assert!(
                vertices
                    .windows(2)
                    .all(|pair| graph.neighbours(pair[0]).unwrap().contains(&pair[1]))
            );
            assert_eq!(
                vertices.iter().map(|&vertex| weights[vertex as usize]).sum::<u64>(),
                weight
            );
        }
    });
}

#[test]
fn odd_ends_and_edges_behave_as_documented() {
    let graph = Graph::from_edges(3, &[(0, 0), (0, 1), (1, 0)]).unwrap();
    let adjacent = graph.vertex_disjoint_paths(&[0], &[1], 9).unwrap();
    assert_eq!(
        (adjacent.paths.len(), adjacent.cut),
        (2, Some(Cut { vertices: vec![], edges: vec![1, 2] }))
    );
    let same = graph.edge_disjoint_paths(&[0], &[0], 9).unwrap();
    assert_eq!(same.paths, [Path { vertices: vec![0], edges: vec![] }]);
    assert_eq!(graph.edge_disjoint_paths(&[2], &[0], 1).unwrap().cut, Some(Cut::default()));
    assert!(matches!(
        graph.edge_disjoint_paths(&[0], &[3], 1),
        Err(Error::OutOfRange { item: "sink", value: 3, .. })
    ));
    assert!(matches!(
        Graph::from_edges(1, &[(0, 1)]),
        Err(Error::OutOfRange { value: 1, index: 0, .. })
    ));
    assert_eq!(
        graph.shortest_path(&[u64::MAX, 1, 0], &[0], &[1]),
        Err(Error::Overflow { index: 1 })
    );
    assert_eq!(graph.shortest_path(&[u64::MAX, 1, 0], &[0], &[2]), Ok(None));
}

#[test]
fn a_path_of_a_million_vertices_needs_no_stack() {
    let last = 999_999;
    let graph = Graph::from_edges(
        1_000_000,
        &(0..last).map(|vertex| (vertex, vertex + 1)).collect::<Vec<_>>(),
    )
    .unwrap();
    for found in
        [graph.edge_disjoint_paths(&[0], &[last], 2), graph.vertex_disjoint_paths(&[0], &[last], 2)]
    {
        assert!(found.unwrap().paths[0].vertices.iter().copied().eq(0..=last));
    }
    assert_eq!(
        graph.shortest_path(&vec![1; 1_000_000], &[0], &[last]).unwrap().unwrap().weight,
        1_000_000
    );
}
