//! The chunk view, against a mock scene that records what it is told and checks it on the torus.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "one test calls the C API")]

use std::collections::{BTreeMap, BTreeSet};
use std::ptr::null;
use std::sync::Arc;

use rand::{Rng, SeedableRng, rngs::StdRng};
use tilewright::capi::*;
use tilewright::runtime::chunk_view::{Chunk, ChunkView, ViewSettings, ViewStep};
use tilewright::runtime::streaming::{MAX_CHUNKS, Target};
use tilewright::{Point, Recipe, Rect, World};

const SETTINGS: ViewSettings = ViewSettings {
    chunk_size: 16,
    reach: 4,
    max_radius: 512,
    shift_distance: 2048,
    flush_after_teleport: false,
};
const RADIUS: u32 = 20;

fn open_world(width: u32, height: u32) -> Arc<World> {
    // This cache is too small to prefetch into, so no test starts a thread.
    let json =
        format!(r#"{{"preset":"world","width":{width},"height":{height},"cache_megabytes":1}}"#);
    Arc::new(Recipe::from_json(&json).unwrap().open_world().unwrap())
}

fn measure_distance(from: Point, to: Point) -> u32 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}

/// A scene position, and the world cell that the game believes it to be.
#[derive(Clone, Copy, Debug)]
struct Object {
    position: Point,
    world_cell: Point,
}

struct Scene {
    world: Arc<World>,
    view: ChunkView,
    settings: ViewSettings,
    chunks: BTreeMap<u32, Chunk>,
    players: Vec<Object>,
    props: Vec<Object>,
    load_count: usize,
    shift_count: usize,
}

impl Scene {
    fn new(world: Arc<World>, settings: ViewSettings) -> Self {
        let view = ChunkView::new(&world, Point::new(5, -7));
        let (chunks, players, props, load_count, shift_count) = Default::default();
        Self { world, view, settings, chunks, players, props, load_count, shift_count }
    }

    fn spawn(&self, world_cell: Point) -> Object {
        Object {
            position: self.view.to_scene_cell(world_cell),
            world_cell: self.world.wrap(world_cell),
        }
    }

    fn move_player(&mut self, index: usize, step: Point) {
        let Object { position, world_cell } = self.players[index];
        self.players[index] =
            Object { position: position + step, world_cell: self.world.wrap(world_cell + step) };
    }

    fn begin_frame(&mut self) {
        let to_target =
            |it: &Object| Target { cell: it.position, radius_x: RADIUS, radius_y: RADIUS };
        let targets: Vec<_> = self.players.iter().map(to_target).collect();
        let Some(displacement) = self.view.update(&self.settings, &targets).unwrap() else {
            return;
        };
        assert_eq!(displacement, self.view.get_displacement(targets[0].cell));
        self.shift_count += 1;
        for object in self.players.iter_mut().chain(&mut self.props) {
            object.position = object.position + self.view.get_displacement(object.position);
        }
    }

    /// Each step takes 1 ms. Returns whether the view is idle.
    fn run_steps(&mut self, budget_ms: f64) -> bool {
        for elapsed_ms in 0.. {
            match self.view.next_step(f64::from(elapsed_ms), budget_ms) {
                ViewStep::Load(chunk) => {
                    assert!(self.chunks.insert(chunk.index, chunk).is_none());
                    let corner = Point::new(chunk.rect.x, chunk.rect.y);
                    assert_eq!(self.view.to_scene_cell(corner), chunk.position);
                    self.load_count += 1;
                }
                ViewStep::Unload(chunk) => {
                    assert_eq!(self.chunks.remove(&chunk.index), Some(chunk))
                }
                ViewStep::Move(chunk) => {
                    assert_eq!(self.chunks.insert(chunk.index, chunk).unwrap().rect, chunk.rect);
                }
                ViewStep::Idle => return true,
                ViewStep::Deferred => break,
            }
        }
        false
    }

    fn run_frame(&mut self) {
        self.begin_frame();
        assert!(self.run_steps(f64::INFINITY));
    }

    /// The wrapped world cells that the painted chunks show at a scene cell.
    fn list_shown(&self, position: Point) -> Vec<Point> {
        let find_shown = |chunk: &Chunk| {
            let cell = position - chunk.position + Point::new(chunk.rect.x, chunk.rect.y);
            chunk.rect.contains(cell).then(|| self.world.wrap(cell))
        };
        self.chunks.values().filter_map(find_shown).collect()
    }

    fn check(&self, is_idle: bool) {
        for object in self.players.iter().chain(&self.props) {
            assert_eq!(
                self.world.wrap(self.view.to_world_cell(object.position)),
                object.world_cell
            );
            assert!(self.list_shown(object.position).iter().all(|&cell| cell == object.world_cell));
        }
        let reach = (RADIUS + self.settings.reach) as i32;
        for player in &self.players {
            for (x, y) in
                [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().filter(|_| is_idle)
            {
                let step = Point::new(x * reach, y * reach);
                let expected = self.world.wrap(player.world_cell + step);
                assert_eq!(self.list_shown(player.position + step), [expected]);
            }
            for other in &self.players {
                let shorten = |length: i32, period: u32| {
                    (length + period as i32 / 2).rem_euclid(period as i32) - period as i32 / 2
                };
                let Point { x, y } = other.world_cell - player.world_cell;
                let expected =
                    Point::new(shorten(x, self.world.width()), shorten(y, self.world.height()));
                if measure_distance(expected, Point::default()) <= RADIUS {
                    assert_eq!(
                        other.position - player.position,
                        expected,
                        "players must see each other"
                    );
                }
            }
        }
        let rects: BTreeSet<_> = self.chunks.values().map(|it| (it.rect.x, it.rect.y)).collect();
        assert_eq!(rects.len(), self.chunks.len());
    }
}

#[test]
fn random_walks_and_teleports_keep_every_object_on_its_world_cell() {
    let mut random = StdRng::seed_from_u64(1);
    for (width, height, shift_distance) in
        [(41_600, 20_800, 2048), (41_600, 20_800, 64), (4096, 2048, 2048), (3001, 1777, 200)]
    {
        let world = open_world(width, height);
        for player_count in [1, 2, 4] {
            let mut scene = Scene::new(world.clone(), ViewSettings { shift_distance, ..SETTINGS });
            let mut velocities = vec![Point::default(); player_count];
            scene.players = vec![scene.spawn(Point::default()); player_count];
            for _ in 0..1500 {
                for (index, velocity) in velocities.iter_mut().enumerate() {
                    let mut draw = |range: i32| {
                        Point::new(
                            random.gen_range(-range..=range),
                            random.gen_range(-range..=range),
                        )
                    };
                    let (anywhere, nearby, new_velocity) = (draw(50_000), draw(150), draw(20));
                    let long_step = draw(shift_distance as i32);
                    let other = scene.players[random.gen_range(0..player_count)].world_cell;
                    match random.gen_range(0..150) {
                        0 => scene.players[index] = scene.spawn(anywhere),
                        1 => scene.players[index] = scene.spawn(other + nearby),
                        2 => scene.props.push(scene.spawn(other + nearby)),
                        3 => scene.props.push(scene.spawn(other + anywhere)),
                        4..8 => *velocity = new_velocity,
                        8..14 => scene.move_player(index, long_step),
                        _ => scene.move_player(index, *velocity),
                    }
                }
                scene.begin_frame();
                let is_idle = scene.run_steps(if random.r#gen() { 3.0 } else { f64::INFINITY });
                scene.check(is_idle);
                let max_distance = 5 * shift_distance + 1500;
                let is_precise =
                    |it: &Object| measure_distance(it.position, Point::default()) < max_distance;
                assert!(scene.players.iter().all(is_precise), "{:?}", scene.players);
            }
            assert!(scene.shift_count > 0);
        }
    }
}

#[test]
fn players_who_walk_apart_meet_across_the_seam_with_their_surroundings() {
    for (width, height) in [(41_600, 20_800), (4096, 2048)] {
        let mut scene = Scene::new(open_world(width, height), SETTINGS);
        scene.players = vec![scene.spawn(Point::default()); 2];
        scene.run_frame();
        let initial_load_count = scene.load_count;
        for _ in 0..width / 32 - 10 {
            scene.move_player(0, Point::new(16, 0));
            scene.move_player(1, Point::new(-16, 0));
            let offset = Point::new(9, -9);
            scene.props =
                scene.players.iter().map(|it| scene.spawn(it.world_cell + offset)).collect();
            scene.run_frame();
            scene.check(true);
            for (player, prop) in scene.players.iter().zip(&scene.props) {
                assert_eq!(prop.position - player.position, offset);
                assert!(measure_distance(player.position, Point::default()) <= 4096);
            }
        }
        assert_eq!(scene.players[1].position - scene.players[0].position, Point::new(320, 0));
        // Each frame enters one column of 4 chunks for each player: no shift reloads a chunk.
        assert!(scene.load_count - initial_load_count <= (width as usize / 32 - 10) * 8);
    }
}

#[test]
fn a_prop_that_a_region_displaces_is_there_when_a_player_arrives() {
    let mut scene = Scene::new(open_world(41_600, 20_800), SETTINGS);
    scene.players = vec![scene.spawn(Point::default()), scene.spawn(Point::new(20_000, 9000))];
    scene.props = (0..30).map(|index| scene.spawn(Point::new(100 * index, 3))).collect();
    let mut seen = BTreeSet::new();
    for _ in 0..300 {
        scene.run_frame();
        scene.check(true);
        let is_visible =
            |it: &&Object| measure_distance(it.position, scene.players[0].position) < 10;
        seen.extend(scene.props.iter().filter(is_visible).map(|it| it.world_cell.x));
        scene.move_player(0, Point::new(10, 0));
    }
    assert_eq!(seen.len(), 30);
}

#[test]
fn one_target_shifts_the_whole_scene_by_one_displacement() {
    let mut scene = Scene::new(open_world(4096, 2048), SETTINGS);
    scene.players = vec![scene.spawn(scene.view.origin())];
    scene.move_player(0, Point::new(2048, 0));
    scene.run_frame();
    assert_eq!(scene.shift_count, 0);
    scene.move_player(0, Point::new(2, 1));
    scene.run_frame();
    assert_eq!(scene.view.origin(), Point::new(2055, -6));
    for x in [-9000, 0, 2050, 6146] {
        assert_eq!(scene.view.get_displacement(Point::new(x, 0)), Point::new(-2050, -1));
    }
}

#[test]
fn a_shift_distance_of_zero_moves_nothing() {
    let mut scene =
        Scene::new(open_world(4096, 2048), ViewSettings { shift_distance: 0, ..SETTINGS });
    scene.players = vec![scene.spawn(Point::default()); 2];
    for _ in 0..20 {
        scene.move_player(0, Point::new(1234, 567));
        scene.run_frame();
        scene.check(true);
    }
    assert_eq!((scene.shift_count, scene.view.origin()), (0, Point::new(5, -7)));
}

#[test]
fn a_frame_keeps_its_budget_unless_a_teleport_flushes() {
    for (flush_after_teleport, budget_ms, expected) in
        [(false, 3.5, 3), (false, 0.0, 1), (true, 3.5, 16)]
    {
        let settings = ViewSettings { flush_after_teleport, ..SETTINGS };
        let mut scene = Scene::new(open_world(512, 256), settings);
        scene.players = vec![scene.spawn(Point::new(8, 8))];
        scene.begin_frame();
        assert_eq!(
            (scene.run_steps(budget_ms), scene.load_count),
            (flush_after_teleport, expected)
        );
    }
}

#[test]
fn a_teleport_while_zoomed_out_flushes_a_bounded_area() {
    let settings = ViewSettings { reach: 500, flush_after_teleport: true, ..SETTINGS };
    let mut scene = Scene::new(open_world(4096, 2048), settings);
    scene.players = vec![scene.spawn(Point::new(8, 8))];
    scene.begin_frame();
    assert_eq!((scene.run_steps(1.0), scene.load_count), (false, 65_536 / (16 * 16) + 1));
}

#[test]
fn any_zoom_is_clamped_without_an_error() {
    let world = open_world(512, 256);
    let target = |x| Target { cell: Point::new(x, 0), radius_x: u32::MAX, radius_y: 5 };
    let count_loads = |settings, targets: &[Target]| {
        let mut view = ChunkView::new(&world, Point::default());
        view.update(&settings, targets).unwrap();
        (0..).take_while(|_| view.next_step(0.0, f64::INFINITY) != ViewStep::Idle).count()
    };
    assert_eq!(count_loads(SETTINGS, &[target(0)]), 66 * 2);
    let unlimited =
        ViewSettings { chunk_size: 1, reach: u32::MAX, max_radius: u32::MAX, ..SETTINGS };
    let load_count = count_loads(unlimited, &[target(i32::MIN), target(0), target(i32::MAX)]);
    assert!((1000..=MAX_CHUNKS as usize).contains(&load_count));
}

#[test]
fn an_edit_is_repainted_in_every_loaded_period() {
    let mut scene = Scene::new(open_world(32, 256), SETTINGS);
    scene.players = vec![scene.spawn(Point::new(8, 8))];
    scene.run_frame();
    let parts = scene.view.list_affected(Rect::new(25, 8, 1, 1));
    assert_eq!(
        Vec::from_iter(parts.iter().map(|it| it.rect)),
        [-8, 24].map(|x| Rect::new(x, 7, 3, 3))
    );
    for part in parts {
        assert_eq!(scene.list_shown(part.position), [Point::new(24, 7)]);
        assert_eq!(scene.view.find_chunk(part.position).unwrap().index, part.index);
    }
}

#[test]
fn a_new_chunk_size_reloads_and_an_invalid_one_changes_nothing() {
    let mut scene = Scene::new(open_world(512, 256), SETTINGS);
    scene.players = vec![scene.spawn(Point::new(8, 8))];
    scene.run_frame();
    assert!(scene.view.update(&ViewSettings { chunk_size: 0, ..SETTINGS }, &[]).is_err());
    assert_eq!((scene.view.next_step(0.0, 1.0), scene.view.chunks().len()), (ViewStep::Idle, 16));
    scene.settings.chunk_size = 7;
    scene.run_frame();
    scene.check(true);
    assert!(scene.chunks.values().all(|chunk| chunk.rect.width == 7));
}

#[test]
fn the_c_api_shifts_and_moves_a_chunk() {
    let settings = TwChunkViewSettings { chunk_size: 16, shift_distance: 4, ..Default::default() };
    let (mut generator, mut world, mut view) = Default::default();
    let (mut shift, mut step, mut cell) = <(TwSceneShift, TwChunkStep, TwPoint)>::default();
    let mut target = TwStreamTarget::default();
    unsafe {
        assert_eq!(tw_generator_new(c"world_small".as_ptr(), 1, &mut generator), TW_OK);
        assert_eq!(tw_world_open(generator, &mut world), TW_OK);
        assert_eq!(tw_chunk_view_new(world, 32, 64, &mut view), TW_OK);
        assert_eq!(tw_chunk_view_update(view, null(), &target, 1, &mut shift), TW_ERROR_POINTER);
        for (x, action) in [(0, TW_STREAM_LOAD), (5, TW_STREAM_MOVE)] {
            target.cell.x = x;
            assert_eq!(tw_chunk_view_update(view, &settings, &target, 1, &mut shift), TW_OK);
            assert_eq!((shift.is_shifted, shift.displacement.x), (u32::from(x != 0), -x));
            assert_eq!(tw_chunk_view_take_step(view, 0.0, 1.0, &mut step), TW_OK);
            assert_eq!((step.action, step.chunk.rect.x, step.chunk.position.x), (action, 32, -x));
        }
        assert_eq!((tw_chunk_view_get_world_cell(view, 0, 0, &mut cell), cell.x), (TW_OK, 37));
        assert_eq!((tw_chunk_view_get_scene_cell(view, 4096, 64, &mut cell), cell.x), (TW_OK, -37));
        assert_eq!(tw_chunk_view_free(view), TW_OK);
        assert_eq!(tw_chunk_view_unload_all(view), TW_ERROR_HANDLE);
        assert_eq!((tw_world_free(world), tw_generator_free(generator)), (TW_OK, TW_OK));
    }
}
