//! The mapping between scene cells, where an engine draws, and unwrapped world cells.
//!
//! By default a scene cell shows the world cell at `origin` plus that cell. A cluster of targets
//! far from the first target gets a region of the scene near (0, 0), with an offset of its own, so
//! that its floating-point positions stay precise. The world cells that the region displaces map to
//! an overflow area, a whole number of periods away. Every world cell therefore has a scene cell.
//!
//! A region has a guard band of `shift_distance` cells, to which no world cell is mapped. A target
//! that is found there has made one long step from its own part of the scene, and keeps its offset.

use super::vector::{Bounds, Vector};

/// Unwrapped coordinates past this are wrapped, long before they could overflow 32 bits.
const MAX_COORDINATE: i64 = 1 << 30;
/// How finely regions are positioned: this many lattice steps span the largest one.
const LATTICE_STEPS_PER_REGION: i64 = 16;

/// A target and the cells around it that must share its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub world_cell: Vector,
    /// A world cell minus its scene cell.
    pub offset: Vector,
    pub radius: Vector,
}

impl Anchor {
    pub fn scene_cell(self) -> Vector {
        self.world_cell - self.offset
    }

    /// The Chebyshev distance by which `displacement` exceeds the radius. It is negative inside.
    pub fn compute_excess(self, displacement: Vector) -> i64 {
        (displacement.abs() - self.radius).max_element()
    }

    fn world_bounds(self) -> Bounds {
        Bounds::from_centre(self.world_cell, self.radius)
    }
}

/// The part of the scene that shows one cluster of targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Region {
    /// The cells that its targets may show.
    inner_bounds: Bounds,
    /// Those and the guard band.
    scene_bounds: Bounds,
    offset: Vector,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The world's width and height.
    pub period: Vector,
    /// The world cell at scene cell (0, 0).
    pub origin: Vector,
    regions: Vec<Region>,
    /// From each region to its overflow area.
    overflow_offset: Vector,
}

impl Layout {
    pub fn new(period: Vector, origin: Vector) -> Self {
        Self { period, origin, regions: Vec::new(), overflow_offset: Vector::default() }
    }

    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    /// A world cell minus its scene cell, at `scene_cell`.
    pub fn get_offset(&self, scene_cell: Vector) -> Vector {
        match self.find_region(scene_cell) {
            Some(region) => region.offset,
            None if self.find_region(scene_cell - self.overflow_offset).is_some() => {
                self.origin - self.overflow_offset
            }
            None => self.origin,
        }
    }

    pub fn is_in_guard_band(&self, scene_cell: Vector) -> bool {
        self.find_region(scene_cell).is_some_and(|it| !it.inner_bounds.contains(scene_cell))
    }

    /// The scene cell of the copy of `world_cell` that is nearest to one of `anchors`.
    pub fn find_scene_cell(&self, world_cell: Vector, anchors: &[Anchor]) -> Vector {
        let find_near = |anchor: &Anchor| {
            let displacement = (world_cell - anchor.world_cell).shorten(self.period);
            (anchor.compute_excess(displacement), anchor.scene_cell() + displacement)
        };
        let shows_cell = |&(_, scene_cell): &(i64, Vector)| {
            let shown = scene_cell + self.get_offset(scene_cell);
            (shown - world_cell).shorten(self.period) == Vector::default()
                && !self.is_in_guard_band(scene_cell)
        };
        let nearest = anchors.iter().map(find_near).filter(shows_cell).min_by_key(|found| found.0);
        nearest.map(|found| found.1).unwrap_or_else(|| {
            let viewer = anchors.first().map_or(self.origin, |anchor| anchor.world_cell);
            self.map_by_origin(viewer + (world_cell - viewer).shorten(self.period))
        })
    }

    /// The scene cell of exactly this copy of `world_cell`, outside every region.
    pub fn map_by_origin(&self, world_cell: Vector) -> Vector {
        let scene_cell = world_cell - self.origin;
        match self.find_region(scene_cell) {
            Some(_) => scene_cell + self.overflow_offset,
            None => scene_cell,
        }
    }

    /// A layout in which every target is near scene cell (0, 0), and targets that are near each
    /// other on the torus are equally near in the scene. Updates `anchors` to match it.
    pub fn rearrange(&self, anchors: &mut [Anchor], shift_distance: i64) -> Self {
        let mut origin = self.origin;
        if (anchors[0].world_cell - origin).abs().max_element() > shift_distance {
            anchors[0].world_cell = self.limit_coordinates(anchors[0].world_cell);
            origin = anchors[0].world_cell;
        }
        let mut layout = Self::new(self.period, origin);
        let (mut occupied, mut far_clusters) = (Vec::new(), Vec::new());
        for members in self.build_clusters(anchors) {
            let (first, root) = (anchors[0].world_cell, anchors[members[0]].world_cell);
            let displacement = (root - first).shorten(self.period);
            let is_near = displacement.abs().max_element() <= shift_distance;
            let new_root =
                if is_near { first + displacement } else { self.limit_coordinates(root) };
            for &index in &members {
                let anchor = &mut anchors[index];
                (anchor.world_cell, anchor.offset) = (anchor.world_cell + new_root - root, origin);
            }
            let bounds = members.iter().map(|&index| anchors[index].world_bounds());
            match is_near {
                true => occupied.extend(bounds.map(|it| it.translate(Vector::default() - origin))),
                false => far_clusters.extend(bounds.reduce(Bounds::union).zip(Some(members))),
            }
        }
        layout.allocate_regions(&far_clusters, occupied, shift_distance, anchors);
        layout
    }

    fn find_region(&self, scene_cell: Vector) -> Option<&Region> {
        self.regions.iter().find(|region| region.scene_bounds.contains(scene_cell))
    }

    fn limit_coordinates(&self, cell: Vector) -> Vector {
        match cell.abs().max_element() > MAX_COORDINATE {
            true => cell.combine(self.period, i64::rem_euclid),
            false => cell,
        }
    }

    /// Groups the indices of anchors whose bounds overlap on the torus, by Prim's algorithm from
    /// anchor 0. Moves each anchor but a cluster's first to its copy that is nearest to its parent.
    fn build_clusters(&self, anchors: &mut [Anchor]) -> Vec<Vec<usize>> {
        // Each entry is (gap to the parent, index, parent's index).
        let mut unvisited: Vec<_> = (0..anchors.len()).map(|index| (1, index, 0)).collect();
        let mut clusters: Vec<Vec<usize>> = Vec::new();
        while let Some(nearest) = (0..unvisited.len()).min_by_key(|&entry| unvisited[entry]) {
            let (gap, index, parent) = unvisited.swap_remove(nearest);
            match clusters.last_mut().filter(|_| gap <= 0) {
                Some(cluster) => {
                    let (cell, parent) = (anchors[index].world_cell, anchors[parent].world_cell);
                    anchors[index].world_cell = parent + (cell - parent).shorten(self.period);
                    cluster.push(index);
                }
                None => clusters.push(vec![index]),
            }
            for entry in &mut unvisited {
                let (visited, other) = (anchors[index], anchors[entry.1]);
                let displacement = (other.world_cell - visited.world_cell).shorten(self.period);
                let gap = (displacement.abs() - visited.radius - other.radius).max_element();
                *entry = (*entry).min((gap, entry.1, index));
            }
        }
        clusters
    }

    /// Gives each cluster, with its world bounds, the free position on a square lattice that is
    /// nearest to scene cell (0, 0). `occupied` holds the scene bounds of the other targets.
    fn allocate_regions(
        &mut self,
        clusters: &[(Bounds, Vec<usize>)],
        mut occupied: Vec<Bounds>,
        guard_width: i64,
        anchors: &mut [Anchor],
    ) {
        let Some(size) = clusters.iter().map(|(bounds, _)| bounds.size().max_element()).max()
        else {
            return;
        };
        occupied.push(Bounds::from_centre(Vector::default(), Vector::default()));
        occupied.iter_mut().for_each(|bounds| *bounds = bounds.pad(guard_width / 4));
        let pitch = (size + 2 * guard_width) / LATTICE_STEPS_PER_REGION + 1;
        let mut centres = (0..).flat_map(list_ring).map(|(x, y)| Vector::new(x * pitch, y * pitch));
        for (bounds, members) in clusters {
            let middle = bounds.min.combine(bounds.size(), |min, size| min + size / 2);
            let to_region = |centre: Vector| {
                let inner_bounds = bounds.translate(centre - middle);
                let scene_bounds = inner_bounds.pad(guard_width);
                Region { inner_bounds, scene_bounds, offset: middle - centre }
            };
            let is_free =
                |region: &Region| !occupied.iter().any(|it| it.intersects(region.scene_bounds));
            let region =
                centres.by_ref().map(to_region).find(is_free).expect("the lattice is unbounded");
            members.iter().for_each(|&index| anchors[index].offset = region.offset);
            occupied.push(region.scene_bounds);
            self.regions.push(region);
        }
        // Far enough that no step of `guard_width` cells leads into an overflow area.
        let height =
            occupied.into_iter().reduce(Bounds::union).map_or(0, |it| it.size().y) + guard_width;
        self.overflow_offset = Vector::new(0, (height / self.period.y + 1) * self.period.y);
    }
}

/// The lattice points at a Chebyshev distance of `radius` from (0, 0), nearest first.
fn list_ring(radius: i64) -> Vec<(i64, i64)> {
    let side = |step| [(radius, step), (-radius, step), (step, radius), (step, -radius)];
    let mut points: Vec<_> = (-radius..=radius).flat_map(side).collect();
    points.sort_unstable_by_key(|&(x, y)| (x.abs() + y.abs(), y.abs(), -x, y));
    points.dedup();
    points
}
