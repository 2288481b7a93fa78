//! Selects which adjacent rooms are linked: a minimum spanning tree, plus loops.

use petgraph::unionfind::UnionFind;

use super::floor_plan::{FloorPlan, SharedWall};
use super::roles_and_locks;
use super::room_graph::{BfsTree, RoomGraph};
use super::settings::DungeonSettings;
use crate::base::error::{Result, ensure, error};
use crate::base::random::Random;
use crate::level::BuildContext;
use crate::map::{LinkKind, Role};

impl FloorPlan {
    /// Selects links from `candidates`, cheapest first. They must connect all rooms and have no
    /// duplicate pair. Also assigns roles, locks and keys.
    pub fn select_links(
        &mut self,
        candidates: &[SharedWall],
        mut cost: impl FnMut(&SharedWall, &Self) -> u32,
        loops: f64,
        settings: &DungeonSettings,
        context: &BuildContext,
    ) -> Result<Vec<SharedWall>> {
        let mut sort_keys: Vec<_> = (0..)
            .zip(candidates)
            .map(|(index, shared_wall)| u64::from(cost(shared_wall, self)) << 32 | index)
            .collect();
        sort_keys.sort_unstable();
        let (rooms, mut random) = (self.planned_rooms.len(), context.create_random("links"));
        let (mut components, mut in_tree) =
            (UnionFind::<u32>::new(rooms), vec![false; sort_keys.len()]);
        for index in sort_keys.iter().map(|&sort_key| sort_key as u32 as usize) {
            in_tree[index] =
                components.union(candidates[index].rooms[0], candidates[index].rooms[1]);
        }
        // The candidates are in spatial order. Keeping it improves cache locality in later steps.
        let mut links = Vec::with_capacity(candidates.len());
        links.extend(
            candidates.iter().zip(&in_tree).filter_map(|(&link, &is_used)| is_used.then_some(link)),
        );
        let secrets = self.assign_secret_rooms(&mut links, settings.secret_rooms, &mut random)?;
        let mut unused = sort_keys;
        unused.retain(|&sort_key| !in_tree[sort_key as u32 as usize]);
        if !secrets.is_empty() {
            unused.retain(|&sort_key| self.is_public(&candidates[sort_key as u32 as usize]));
        }
        // Loops come from the cheaper half of the unused candidates, unless more are needed.
        let loops = (loops * links.len() as f64).ceil() as usize;
        unused.truncate(loops.max(unused.len() / 2));
        let loop_keys = std::iter::from_fn(|| random.remove_random(&mut unused)).take(loops);
        links.extend(loop_keys.map(|sort_key| candidates[sort_key as u32 as usize]));

        let mut graph = RoomGraph::new(rooms, &links);
        let start = graph.build_bfs_tree(pick_random_room(&links, &mut random)).goal;
        let mut tree = BfsTree {
            goal: graph.find_farthest_room(start, &links),
            ..graph.build_bfs_tree(start)
        };
        if tree.height() < settings.locks {
            (links, tree) =
                self.relink_as_chain(candidates, tree.order[0], settings.locks, &mut random)?;
        }
        let zones = roles_and_locks::lock_links(&mut links, &tree, settings.locks, &mut random);
        if settings.locks > 0 {
            // Removes loops that bypass a lock. The tree uses none, so only its link indices
            // change.
            let zone = |link: &SharedWall, side: usize| zones[link.rooms[side] as usize];
            let kept =
                |link: &SharedWall| link.kind == LinkKind::Locked || zone(link, 0) == zone(link, 1);
            links.retain(kept);
            graph = RoomGraph::new(rooms, &links);
            tree = BfsTree { goal: tree.goal, ..graph.build_bfs_tree(tree.order[0]) };
        }
        self.assign_roles(&graph, &tree, settings, &mut context.create_random("roles"));
        self.assign_key_rooms(&links, &tree, &zones);
        for secret in secrets {
            let [near, far] = if self.is_secret(secret.rooms[0]) { [1, 0] } else { [0, 1] }
                .map(|side| secret.rooms[side] as usize);
            self.planned_rooms[far].room.depth = self.planned_rooms[near].room.depth + 1;
            links.push(secret);
        }
        Ok(links)
    }

    fn is_secret(&self, room: u32) -> bool {
        self.planned_rooms[room as usize].room.role == Role::Secret
    }

    fn is_public(&self, shared_wall: &SharedWall) -> bool {
        !shared_wall.rooms.iter().any(|&room| self.is_secret(room))
    }

    /// Makes `count` leaves of the spanning tree secret, and moves their links to the result.
    fn assign_secret_rooms(
        &mut self,
        links: &mut Vec<SharedWall>,
        count: u32,
        random: &mut Random,
    ) -> Result<Vec<SharedWall>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let graph = RoomGraph::new(self.planned_rooms.len(), links);
        let mut dead_ends =
            (0..self.planned_rooms.len() as u32).filter(|&room| graph.is_dead_end(room)).collect();
        for _ in 0..count {
            let room = random.remove_random(&mut dead_ends).ok_or_else(|| {
                error!(
                    Impossible,
                    "`secret_rooms` is {count}, but no attempt had that many dead ends; lower it, \
                 or raise `rooms`, `width` and `height`"
                )
            })?;
            self.planned_rooms[room as usize].room.role = Role::Secret;
        }
        let secrets = links.extract_if(.., |link| !self.is_public(link));
        Ok(secrets.map(|link| SharedWall { kind: LinkKind::Secret, ..link }).collect())
    }

    /// Relinks the rooms as a depth-first tree, whose long path has a link for each lock.
    fn relink_as_chain(
        &self,
        candidates: &[SharedWall],
        root: u32,
        locks: u32,
        random: &mut Random,
    ) -> Result<(Vec<SharedWall>, BfsTree)> {
        let mut public: Vec<_> =
            candidates.iter().filter(|shared_wall| self.is_public(shared_wall)).copied().collect();
        random.shuffle(&mut public);
        let tree_edges = RoomGraph::new(self.planned_rooms.len(), &public).build_dfs_tree(root);
        let links: Vec<_> =
            tree_edges.into_iter().map(|shared_wall| public[shared_wall as usize]).collect();
        let graph = RoomGraph::new(self.planned_rooms.len(), &links);
        let tree = graph.build_bfs_tree(graph.build_bfs_tree(root).goal);
        let longest = tree.height();
        ensure!(
            longest >= locks,
            Impossible,
            "`locks` is {locks}, but no attempt had that many links on the path to the exit \
             (the last had {longest}); lower `locks` or raise `rooms`"
        );
        Ok((links, tree))
    }
}

fn pick_random_room(links: &[SharedWall], random: &mut Random) -> u32 {
    links[random.draw_below(links.len() as u32) as usize].rooms[0]
}
