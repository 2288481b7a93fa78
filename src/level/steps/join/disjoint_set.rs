//! A disjoint-set forest (union-find) that can also list the members of a set.

use crate::base::error::Result;
use crate::base::memory;

pub struct DisjointSet {
    parents: Vec<u32>,
    /// Each set's members form a circular linked list.
    next: Vec<u32>,
}

impl DisjointSet {
    /// Creates `element_count` singleton sets.
    pub fn new(element_count: usize) -> Result<Self> {
        let identity = || memory::collect(0..element_count as u32);
        Ok(Self { parents: identity()?, next: identity()? })
    }

    /// No path compression is needed: Borůvka's algorithm deepens a tree by at most one level in
    /// each round.
    pub fn find_root(&self, mut element: u32) -> u32 {
        while self.parents[element as usize] != element {
            element = self.parents[element as usize];
        }
        element
    }

    pub fn members(&self, root: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(root), move |&element| {
            Some(self.next[element as usize]).filter(|&next| next != root)
        })
    }

    pub fn union(&mut self, root: u32, new_root: u32) {
        self.parents[root as usize] = new_root;
        self.next.swap(root as usize, new_root as usize);
    }
}
