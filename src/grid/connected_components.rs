//! Connected-component labelling, with 4-connectivity.
//!
//! Horizontal runs are labelled, not cells. A run's index is its rank among all run starts, which a
//! population count gives, so run positions are not stored.

use super::{BitPlane, CancellationToken, set_bits};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::simd::vectorized;

/// The number of words whose vertically adjacent runs are collected before any are merged.
const BATCH_WORDS: usize = 16;
const RUNS_PER_CANCELLATION_CHECK: usize = 1 << 16;

/// A maximal horizontal run of set cells.
#[derive(Clone, Copy, Default)]
pub struct RowRun {
    pub region: u32,
    x: u16,
    y: u16,
    length: u16,
}

impl RowRun {
    pub fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.length.into(), 1)
    }
}

/// The regions (connected components) of a plane, labelled from 0 in row-major order.
pub struct ConnectedComponents {
    plane: BitPlane,
    /// For each word, how many runs start before it.
    runs_before: Vec<u32>,
    /// For each run, its region.
    labels: Vec<u32>,
    areas: Vec<u32>,
    /// The region with the majority of runs, if there is one. Its runs are rarely needed, so they
    /// are not stored.
    dominant: u32,
    /// The runs of the other regions.
    other_runs: Vec<RowRun>,
}

impl ConnectedComponents {
    pub fn new(plane: BitPlane, wraps: bool, cancellation: CancellationToken) -> Result<Self> {
        let runs_before = memory::zeroed(plane.words().len())?;
        let (labels, areas, other_runs) = Default::default();
        let mut regions = Self { plane, runs_before, labels, areas, dominant: 0, other_runs };
        // Dispatched for the population count instruction.
        vectorized!(_ => regions.link_rows(cancellation))?;
        if wraps {
            regions.link_seams();
        }
        regions.assign_labels()?;
        cancellation.check()?;
        regions.compute_areas(cancellation)?;
        Ok(regions)
    }

    pub fn plane(&self) -> &BitPlane {
        &self.plane
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> &[u32] {
        &self.areas
    }

    /// The region label of a set cell.
    pub fn get_label(&self, point: Point) -> u32 {
        self.labels[self.get_run_at(point) as usize]
    }

    /// Visits the runs of the regions that `is_selected` accepts. Other runs cost almost nothing.
    #[inline]
    pub fn for_each_run(&self, is_selected: impl Fn(u32) -> bool, visit: impl FnMut(RowRun)) {
        // The only possible error is cancellation.
        _ = self.try_for_each_run(CancellationToken::NEVER, is_selected, visit);
    }

    /// As [`ConnectedComponents::for_each_run`], but stops with an error if it is cancelled.
    #[inline]
    pub fn try_for_each_run(
        &self,
        cancellation: CancellationToken,
        is_selected: impl Fn(u32) -> bool,
        mut visit: impl FnMut(RowRun),
    ) -> Result<()> {
        for runs in self.other_runs.chunks(RUNS_PER_CANCELLATION_CHECK) {
            cancellation.check()?;
            runs.iter().filter(|run| is_selected(run.region)).for_each(|&run| visit(run));
        }
        if !self.areas.is_empty() && is_selected(self.dominant) {
            self.find_runs(true, cancellation, &mut visit)?;
        }
        Ok(())
    }

    /// Visits the runs of the dominant region if `is_dominant`, or else those of all other regions.
    fn find_runs(
        &self,
        is_dominant: bool,
        cancellation: CancellationToken,
        visit: &mut dyn FnMut(RowRun),
    ) -> Result<()> {
        let (words, stride, origin) =
            (self.plane.words(), self.plane.stride(), self.plane.row_start(0));
        let (mut word, mut y, mut row) = (origin, 0, origin);
        for (first, labels) in (0..).step_by(32).zip(self.labels.chunks(32)) {
            let is_found = |&region: &u32| u32::from((region == self.dominant) == is_dominant);
            if labels.iter().map(is_found).sum::<u32>() == 0 {
                continue;
            }
            cancellation.check()?;
            for (run, &region) in (first..).zip(labels).filter(|(_, region)| is_found(region) != 0)
            {
                while self.runs_before[row + stride] <= run {
                    (y, row, word) = (y + 1, row + stride, row + stride);
                }
                while self.runs_before[word + 1] <= run {
                    word += 1;
                }
                let rank = (run - self.runs_before[word]) as usize;
                let bit = set_bits(find_run_starts(words, word)).nth(rank).unwrap_or_default();
                let (mut length, mut next) = ((words[word] >> bit).trailing_ones(), word + 1);
                while (bit + length) as usize == (next - word) * 64 && words[next] & 1 != 0 {
                    length += words[next].trailing_ones();
                    next += 1;
                }
                let x = ((word - row) * 64) as u16 + bit as u16;
                visit(RowRun { region, x, y, length: length as u16 });
            }
        }
        Ok(())
    }

    fn get_run_at(&self, point: Point) -> u32 {
        let (word, bit) = self.plane.locate(point);
        get_run_index((self.runs_before[word], find_run_starts(self.plane.words(), word)), 1 << bit)
    }

    /// Builds a union-find forest in `labels`, in which each run points to an earlier run of its
    /// region.
    #[inline(always)]
    fn link_rows(&mut self, cancellation: CancellationToken) -> Result<()> {
        let (words, stride) = (self.plane.words(), self.plane.stride());
        let mut count = 0;
        for word in 1..words.len() {
            self.runs_before[word] = count;
            count += find_run_starts(words, word).count_ones();
        }
        self.labels = memory::collect(0..count)?;
        // Pairs are written four at a time, needed or not, to avoid an unpredictable branch.
        let mut adjacent_runs = [[0; 2]; 32 * BATCH_WORDS + 4];
        let body = self.plane.word_range();
        for first in body.clone().step_by(BATCH_WORDS) {
            cancellation.check()?;
            let mut count = 0;
            for word in first..body.end.min(first + BATCH_WORDS) {
                let overlap = words[word] & words[word - stride];
                let mut cells = overlap & !(overlap << 1);
                let above =
                    (self.runs_before[word - stride], find_run_starts(words, word - stride));
                let current = (self.runs_before[word], find_run_starts(words, word));
                let mut next = count;
                count += cells.count_ones() as usize;
                loop {
                    for pair in &mut adjacent_runs[next..next + 4] {
                        *pair = [get_run_index(above, cells), get_run_index(current, cells)];
                        cells &= cells.wrapping_sub(1);
                    }
                    next += 4;
                    if cells == 0 {
                        break;
                    }
                }
            }
            for &[upper, lower] in &adjacent_runs[..count] {
                union(&mut self.labels, upper, lower);
            }
        }
        Ok(())
    }

    fn link_seams(&mut self) {
        let (right, bottom) = (self.plane.width() as i32 - 1, self.plane.height() as i32 - 1);
        let horizontal_pairs = (0..=bottom).map(|y| (Point::new(0, y), Point::new(right, y)));
        for (a, b) in
            horizontal_pairs.chain((0..=right).map(|x| (Point::new(x, 0), Point::new(x, bottom))))
        {
            if self.plane.get(a) && self.plane.get(b) {
                let (a, b) = (self.get_run_at(a), self.get_run_at(b));
                union(&mut self.labels, a, b);
            }
        }
    }

    /// Replaces the forest by consecutive region labels.
    fn assign_labels(&mut self) -> Result<()> {
        let mut count = 0;
        for run in 0..self.labels.len() {
            let parent = self.labels[run] as usize;
            self.labels[run] = if parent == run { count } else { self.labels[parent] };
            count += u32::from(parent == run);
        }
        self.areas = memory::zeroed(count as usize)?;
        Ok(())
    }

    /// The dominant region's area is the total minus the others, so its runs are never decoded.
    fn compute_areas(&mut self, cancellation: CancellationToken) -> Result<()> {
        // Boyer-Moore majority vote over a sample of the runs.
        let mut vote_margin = 0;
        for &region in self.labels.iter().step_by(13) {
            self.dominant = if vote_margin == 0 { region } else { self.dominant };
            vote_margin += if region == self.dominant { 1 } else { -1 };
        }
        let others = self.labels.iter().map(|&region| u32::from(region != self.dominant));
        let mut other_runs = memory::try_with_capacity(others.sum::<u32>() as usize)?;
        self.find_runs(false, cancellation, &mut |run| other_runs.push(run))?;
        other_runs.iter().for_each(|run| self.areas[run.region as usize] += u32::from(run.length));
        let remaining_area = self.plane.count() as u32 - self.areas.iter().sum::<u32>();
        if let Some(area) = self.areas.get_mut(self.dominant as usize) {
            *area = remaining_area;
        }
        self.other_runs = other_runs;
        Ok(())
    }
}

/// The first cells of the runs that start in a word.
#[inline(always)]
fn find_run_starts(words: &[u64], index: usize) -> u64 {
    words[index] & !(words[index] << 1 | words[index - 1] >> 63)
}

/// The run that holds the first cell set in `cells`, in a word with these starts.
#[inline(always)]
fn get_run_index((runs_before, starts): (u32, u64), cells: u64) -> u32 {
    (runs_before + (starts & (cells ^ cells.wrapping_sub(1))).count_ones()).wrapping_sub(1)
}

/// Merges two trees under the earlier root. A general union-find would pick the root by rank,
/// and then numbering could not be one forward pass.
#[inline(always)]
fn union(parents: &mut [u32], a: u32, b: u32) {
    let (root_a, root_b) = (find_root(parents, a), find_root(parents, b));
    let earlier = root_a.min(root_b);
    parents[root_a.max(root_b) as usize] = earlier;
    parents[b as usize] = earlier;
}

#[inline(always)]
fn find_root(parents: &mut [u32], run: u32) -> u32 {
    let mut index = parents[run as usize];
    loop {
        let parent = parents[index as usize];
        if parent == index {
            return index;
        }
        let grandparent = parents[parent as usize];
        parents[index as usize] = grandparent;
        index = grandparent;
    }
}
