//! Connected-component labeling on a torus, from run-length encoded strips of rows.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

/// Consecutive tiles of one row, and their component.
#[derive(Clone)]
struct Run {
    columns: Range<u32>,
    component: u32,
}

/// The components of a strip. Those in its first or last row may continue in another strip.
#[derive(Default)]
pub struct Components {
    sizes: Vec<u64>,
    first_row: Vec<Run>,
    last_row: Vec<Run>,
}

impl Components {
    /// `rows` gives each row's runs, from left to right.
    pub fn from_strip(rows: impl Iterator<Item = Vec<Range<u32>>>, width: u32) -> Self {
        let (mut strip, mut links) = (Self::default(), Vec::new());
        for (y, row) in rows.enumerate() {
            let components = strip.sizes.len() as u32..;
            strip.sizes.extend(row.iter().map(|columns| columns.len() as u64));
            let row: Vec<_> = row
                .into_iter()
                .zip(components)
                .map(|(columns, component)| Run { columns, component })
                .collect();
            if let [first, .., last] = &row[..]
                && first.columns.start == 0
                && last.columns.end == width
            {
                links.push([first.component, last.component]);
            }
            link_rows(&strip.last_row, &row, &mut links);
            if y == 0 {
                strip.first_row = row.clone();
            }
            strip.last_row = row;
        }
        strip.merge_linked(&links)
    }

    /// Stacks strips from top to bottom, and joins the bottom to the top. Returns the component sizes.
    pub fn compute_sizes(strips: impl Iterator<Item = Self>) -> Vec<u64> {
        let (mut all, mut links) = (Self::default(), Vec::new());
        for (index, mut strip) in strips.enumerate() {
            let runs = strip.first_row.iter_mut().chain(&mut strip.last_row);
            runs.for_each(|run| run.component += all.sizes.len() as u32);
            all.sizes.append(&mut strip.sizes);
            link_rows(&all.last_row, &strip.first_row, &mut links);
            if index == 0 {
                all.first_row = strip.first_row;
            }
            all.last_row = strip.last_row;
        }
        link_rows(&all.last_row, &all.first_row, &mut links);
        all.merge_linked(&links).sizes
    }

    /// Merges linked components, and relabels them consecutively.
    fn merge_linked(mut self, links: &[[u32; 2]]) -> Self {
        let mut disjoint_set = UnionFind::new(self.sizes.len());
        links.iter().for_each(|&[a, b]| _ = disjoint_set.union(a, b));
        let roots = disjoint_set.into_labeling();
        let (mut labels, mut sizes) = (vec![None; roots.len()], Vec::new());
        for (&root, size) in roots.iter().zip(self.sizes) {
            let label = *labels[root as usize].get_or_insert_with(|| {
                sizes.push(0);
                sizes.len() - 1
            });
            sizes[label] += size;
        }
        for run in self.first_row.iter_mut().chain(&mut self.last_row) {
            run.component =
                labels[roots[run.component as usize] as usize].unwrap_or_default() as u32;
        }
        Self { sizes, ..self }
    }
}

/// Links the runs of two adjacent rows that overlap.
fn link_rows(mut above: &[Run], mut below: &[Run], links: &mut Vec<[u32; 2]>) {
    while let ([upper, rest_above @ ..], [lower, rest_below @ ..]) = (above, below) {
        if upper.columns.start < lower.columns.end && lower.columns.start < upper.columns.end {
            links.push([upper.component, lower.component]);
        }
        if upper.columns.end < lower.columns.end { above = rest_above } else { below = rest_below }
    }
}
