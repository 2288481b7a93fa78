//! Compares the tunnels with a reference minimum spanning tree.

use std::collections::VecDeque;

use super::*;
use crate::base::geometry::Point;
use crate::base::random::Random;
use crate::grid::{CancellationToken, Cell, ConnectedComponents, Edge};
use crate::level::steps::random_fill;

/// The distance from region `from` to each region, or `u32::MAX`, by a per-cell BFS.
fn compute_region_distances(
    grid: &Grid,
    regions: &ConnectedComponents,
    from: u32,
    edge: Edge,
) -> Vec<u32> {
    let index = |point: Point| point.y as usize * grid.width() as usize + point.x as usize;
    let (mut min_distances, mut visited) =
        (vec![u32::MAX; regions.areas().len()], vec![false; grid.area()]);
    let sources = grid
        .bounds()
        .points()
        .filter(|&cell| grid.floor.get(cell) && regions.get_label(cell) == from);
    let mut pending: VecDeque<_> = sources.map(|point| (point, 0)).collect();
    while let Some((point, steps)) = pending.pop_front() {
        if std::mem::replace(&mut visited[index(point)], true) || !grid.free.get(point) {
            continue;
        }
        if grid.floor.get(point) {
            let region = regions.get_label(point) as usize;
            min_distances[region] = min_distances[region].min(steps);
        }
        let neighbours = Point::SIDES.map(|step| edge.resolve_point(point + step, grid.bounds()));
        pending.extend(neighbours.into_iter().flatten().map(|next| (next, steps + 1)));
    }
    min_distances
}

/// The length of Prim's tree over the regions that can be reached from `root`.
fn compute_prim_length(grid: &Grid, regions: &ConnectedComponents, root: u32, edge: Edge) -> usize {
    let (mut nearest, mut total) = (compute_region_distances(grid, regions, root, edge), 0);
    let find_next_region = |nearest: &[u32]| {
        let outside = (0..).zip(nearest).filter(|(_, steps)| (1..u32::MAX).contains(steps));
        outside.min_by_key(|(_, steps)| **steps).map(|(region, &steps)| (region, steps))
    };
    while let Some((region, steps)) = find_next_region(&nearest) {
        total += steps as usize;
        let distance = compute_region_distances(grid, regions, region, edge);
        nearest
            .iter_mut()
            .zip(distance)
            .for_each(|(nearest, distance)| *nearest = distance.min(*nearest));
    }
    total
}

#[test]
fn tunnels_are_a_minimum_spanning_tree() -> Result<()> {
    let mut total = 0;
    for seed in 0..60 {
        let (mut random, wraps) = (Random::new(seed, "test", 0), seed % 2 == 0);
        let mut grid =
            Grid::new(random.draw_between(20, 110), random.draw_between(20, 80), Cell::Wall)?;
        random_fill::flip_random_cells(&mut grid.floor, &grid.free, 0.02, &mut random);
        for _ in 0..seed % 7 {
            let corner = random_fill::draw_random_point(grid.bounds(), &mut random);
            let wall = Rect::new(corner.x, corner.y - 20, 1, 50);
            grid.fill(
                if random.draw_bool(0.5) { wall } else { wall.transposed() },
                Cell::PermanentWall,
            );
        }
        let selection =
            RegionSelection::new(grid.floor.try_clone()?, wraps, &[], 1, CancellationToken::NEVER)?;
        let context = BuildContext::new(seed, CancellationToken::NEVER);
        let network =
            TunnelNetwork::plan_tunnels(&selection, &grid.floor, &grid.free, wraps, 0.0, &context)?;
        let length: usize = network.tunnels().map(|path| path.len() - 1).sum();
        total += length;
        assert_eq!(
            length,
            compute_prim_length(&grid, &selection.regions, selection.main, Edge::for_level(wraps))
        );
    }
    assert!(total > 10_000, "{total}");
    Ok(())
}
