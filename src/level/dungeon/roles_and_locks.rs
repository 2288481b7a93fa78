//! Assigns room roles, locks and keys.

use super::floor_plan::{FloorPlan, SharedWall};
use super::room_graph::{BfsTree, NONE, RoomGraph};
use super::settings::DungeonSettings;
use crate::base::random::Random;
use crate::map::{LinkKind, Role};

/// Locks `locks` links on the path to `tree.goal`, which must be at least that deep. Returns each
/// room's zone: the number of locks between it and the start.
pub fn lock_links(
    walls: &mut [SharedWall],
    tree: &BfsTree,
    locks: u32,
    random: &mut Random,
) -> Vec<u32> {
    let mut zones = vec![0; tree.depth.len()];
    if locks == 0 {
        return zones;
    }
    let path = tree.path();
    for lock in 0..locks {
        // The lock is in the second half of its path segment, so that some rooms precede it.
        let [from, to] = [lock, lock + 1].map(|index| index * path.len() as u32 / locks);
        let edge = path[random.draw_between((from + to) / 2, to - 1) as usize];
        walls[edge.shared_wall as usize].kind = LinkKind::Locked;
    }
    for &room in &tree.order[1..] {
        let parent = tree.parent_edges[room as usize];
        let locked = walls[parent.shared_wall as usize].kind == LinkKind::Locked;
        zones[room as usize] = zones[parent.room as usize] + u32::from(locked);
    }
    zones
}

impl FloorPlan {
    /// Sets room depths and roles. The boss is in `tree.goal`. Treasure and shops take dead ends
    /// first, then other rooms.
    pub fn assign_roles(
        &mut self,
        graph: &RoomGraph,
        tree: &BfsTree,
        settings: &DungeonSettings,
        random: &mut Random,
    ) {
        (self.start, self.boss) = (tree.order[0], tree.goal);
        for &room in &tree.order {
            self.planned_rooms[room as usize].room.depth = tree.depth[room as usize];
        }
        self.planned_rooms[self.start as usize].room.role = Role::Start;
        self.planned_rooms[self.boss as usize].room.role = Role::Boss;
        let non_start_rooms = &tree.order[1..];
        let (mut dead_ends, mut others) =
            (Vec::with_capacity(non_start_rooms.len()), Vec::with_capacity(non_start_rooms.len()));
        for &room in non_start_rooms.iter().filter(|&&room| room != tree.goal) {
            if graph.is_dead_end(room) { &mut dead_ends } else { &mut others }.push(room);
        }
        for (role, count) in
            [(Role::Treasure, settings.treasure_rooms), (Role::Shop, settings.shop_rooms)]
        {
            let rooms = std::iter::from_fn(|| {
                random.remove_random(&mut dead_ends).or_else(|| random.remove_random(&mut others))
            });
            rooms
                .take(count as usize)
                .for_each(|room| self.planned_rooms[room as usize].room.role = role);
        }
    }

    /// Puts each key in the zone before its lock, as far as possible from the path to the exit.
    pub fn assign_key_rooms(&mut self, walls: &[SharedWall], tree: &BfsTree, zones: &[u32]) {
        if zones[self.boss as usize] == 0 {
            return;
        }
        let mut detours = vec![NONE; zones.len()];
        detours[self.start as usize] = 0;
        for edge in tree.path() {
            detours[edge.room as usize] = 0;
            let parent = tree.parent_edges[edge.room as usize];
            if walls[edge.shared_wall as usize].kind == LinkKind::Locked {
                self.keys.push((parent.room, edge.shared_wall));
            }
        }
        let mut best = vec![(false, false, 0); self.keys.len()];
        for &room in &tree.order[1..] {
            let (index, zone) = (room as usize, zones[room as usize] as usize);
            if detours[index] == NONE {
                detours[index] = detours[tree.parent_edges[index].room as usize] + 1;
            }
            let score = (
                detours[index] > 0,
                self.planned_rooms[index].room.role == Role::Normal,
                detours[index],
            );
            if best.get(zone).is_some_and(|&best| score > best) {
                (best[zone], self.keys[zone].0) = (score, room);
            }
        }
    }
}
