//! The chunk planner, against a cell-by-cell account of what each target needs.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "one test calls the C API")]

use std::collections::BTreeSet;
use std::ptr::{null, null_mut};

use rand::{Rng, SeedableRng, rngs::StdRng};
use tilewright::capi::*;
use tilewright::runtime::streaming::{Step, Streamer, Target};
use tilewright::{ErrorKind, Point, Rect};

fn create_target(x: i32, y: i32, radius: u32) -> Target {
    Target { cell: Point::new(x, y), radius_x: radius, radius_y: radius }
}

fn collect_steps(streamer: &mut Streamer, targets: &[Target]) -> Vec<Step> {
    streamer.set_targets(targets).unwrap();
    std::iter::from_fn(|| streamer.next_step()).collect()
}

fn list_reached_corners(targets: &[Target], margin: u32, size: i32) -> BTreeSet<(i32, i32)> {
    let cells = |t: &Target| {
        let (x, y) = (t.radius_x + margin, t.radius_y + margin);
        Rect::new(t.cell.x - x as i32, t.cell.y - y as i32, 2 * x + 1, 2 * y + 1).points()
    };
    let corner = |p: Point| (p.x - p.x.rem_euclid(size), p.y - p.y.rem_euclid(size));
    targets.iter().flat_map(cells).map(corner).collect()
}

#[test]
fn random_walks_load_the_needed_chunks_nearest_first() {
    let mut random = StdRng::seed_from_u64(1);
    for (size, margin) in [(1, 0), (5, 3), (16, 8)] {
        let mut streamer = Streamer::new(size, margin).unwrap();
        let mut targets =
            [create_target(0, 0, 9), Target { radius_y: 2, ..create_target(-30, 8, 14) }];
        let mut loaded = BTreeSet::new();
        for _ in 0..200 {
            for target in &mut targets {
                target.cell.x += random.gen_range(-9..=9);
                target.cell.y += random.gen_range(-9..=9);
            }
            streamer.set_targets(&targets).unwrap();
            let needed = list_reached_corners(&targets, 0, size as i32);
            let kept = list_reached_corners(&targets, margin, size as i32);
            let gaps =
                |p: Point| targets.map(|t| (t.cell.x - p.x).pow(2) + (t.cell.y - p.y).pow(2));
            let distance = |chunk: Rect| chunk.points().flat_map(gaps).min();
            assert!(streamer.pending().map(distance).is_sorted());

            let budget = if random.r#gen() { 3 } else { usize::MAX };
            for _ in 0..budget {
                let nearest = streamer.pending().next();
                match streamer.next_step() {
                    Some(Step::Load(r)) => {
                        assert_eq!(Some(r), nearest);
                        assert!(needed.contains(&(r.x, r.y)) && loaded.insert((r.x, r.y)));
                    }
                    Some(Step::Unload(r)) => {
                        assert!(!kept.contains(&(r.x, r.y)) && loaded.remove(&(r.x, r.y)));
                    }
                    None => {
                        assert!(loaded.is_superset(&needed) && loaded.is_subset(&kept));
                        break;
                    }
                }
            }
            assert_eq!(loaded, streamer.loaded().map(|r| (r.x, r.y)).collect());
        }
    }
}

#[test]
fn crossing_a_border_repeatedly_loads_nothing_twice() {
    let mut streamer = Streamer::new(32, 4).unwrap();
    assert_eq!(
        collect_steps(&mut streamer, &[create_target(-1, 9, 0)]),
        [Step::Load(Rect::new(-32, 0, 32, 32))]
    );
    assert_eq!(
        collect_steps(&mut streamer, &[create_target(3, 9, 0)]),
        [Step::Load(Rect::new(0, 0, 32, 32))]
    );
    assert_eq!(collect_steps(&mut streamer, &[create_target(-4, 9, 0)]), []);
    assert_eq!(
        collect_steps(&mut streamer, &[create_target(-5, 9, 0)]),
        [Step::Unload(Rect::new(0, 0, 32, 32))]
    );
}

#[test]
fn a_jump_unloads_and_loads_in_turn() {
    let mut streamer = Streamer::new(8, 8).unwrap();
    collect_steps(&mut streamer, &[create_target(4, 4, 8)]);
    let jump = collect_steps(&mut streamer, &[create_target(804, 4, 8)]);
    assert_eq!((jump.len(), jump[1]), (18, Step::Load(Rect::new(800, 0, 8, 8))));
    assert!(jump.chunks(2).all(|pair| matches!(pair, [Step::Unload(_), Step::Load(_)])));
}

#[test]
fn extreme_coordinates_work_and_limits_are_enforced() {
    for (size, chunks) in [(32, 8), (30, 2)] {
        let mut streamer = Streamer::new(size, u32::MAX).unwrap();
        let ends = [create_target(i32::MIN, i32::MIN, 32), create_target(i32::MAX, i32::MAX, 32)];
        assert_eq!(collect_steps(&mut streamer, &ends).len(), chunks);
        for excessive_targets in
            [vec![create_target(0, 0, u32::MAX)], vec![create_target(0, 0, 0); 257]]
        {
            assert_eq!(
                streamer.set_targets(&excessive_targets).unwrap_err().kind(),
                ErrorKind::Limit
            );
        }
        assert_eq!((streamer.next_step(), streamer.loaded().len()), (None, chunks));
    }
}

#[test]
fn through_the_c_api() {
    let (mut streamer, mut step, mut total) = (TwStreamer::default(), TwStreamStep::default(), 0);
    let camera = TwStreamTarget { cell: TwPoint { x: -1, y: 5 }, radius_x: 1, radius_y: 0 };
    let chunk = |x| TwRect { x, y: 0, width: 16, height: 16 };
    let mut rects = [TwRect::default(); 2];
    unsafe {
        assert_eq!(tw_streamer_new(0, 0, &mut streamer), TW_ERROR_ARGUMENT);
        assert_eq!(tw_streamer_new(16, 0, &mut streamer), TW_OK);
        assert_eq!(tw_streamer_set_targets(streamer, null(), 1), TW_ERROR_POINTER);
        assert_eq!(tw_streamer_set_targets(streamer, &camera, 1), TW_OK);
        assert_eq!(tw_streamer_pending(streamer, rects.as_mut_ptr(), 2, null_mut()), TW_OK);
        assert_eq!(rects, [chunk(-16), chunk(0)]);
        assert_eq!(tw_streamer_next(streamer, null_mut()), TW_ERROR_POINTER);
        assert_eq!(tw_streamer_next(streamer, &mut step), TW_OK);
        assert_eq!(step, TwStreamStep { action: TW_STREAM_LOAD, rect: chunk(-16) });
        assert_eq!((tw_streamer_loaded(streamer, null_mut(), 0, &mut total), total), (TW_OK, 1));
        assert_eq!(tw_streamer_set_targets(streamer, null(), 0), TW_OK);
        assert_eq!(tw_streamer_next(streamer, &mut step), TW_OK);
        assert_eq!(step, TwStreamStep { action: TW_STREAM_UNLOAD, rect: chunk(-16) });
        assert_eq!(tw_streamer_set_targets(streamer, &camera, 1), TW_OK);
        assert_eq!(tw_streamer_clear(streamer), TW_OK);
        assert_eq!((tw_streamer_next(streamer, &mut step), step.action), (TW_OK, TW_STREAM_IDLE));
        assert_eq!(tw_streamer_free(streamer), TW_OK);
        assert_eq!(tw_streamer_next(streamer, &mut step), TW_ERROR_HANDLE);
    }
}

#[test]
fn an_edit_affects_its_neighbourhood_in_every_period() {
    let mut random = StdRng::seed_from_u64(2);
    let mut streamer = Streamer::new(8, 0).unwrap();
    collect_steps(&mut streamer, &[create_target(0, 0, 20)]);
    for period in [0, 5, 13, 100].repeat(20) {
        let [x, y] = [(); 2].map(|()| random.gen_range(-60..60));
        let changed = Rect::new(x, y, random.gen_range(1..9), 1);
        let near = |at: i32, start: i32, length: u32| {
            let meets =
                |cell: i32| if period == 0 { cell == at } else { (cell - at) % period == 0 };
            (start - 1..=start + length as i32).any(meets)
        };
        let hull = |chunk: Rect| {
            let is_near = |at: &Point| near(at.x, x, changed.width) && near(at.y, y, 1);
            let cells: Vec<_> = chunk.points().filter(is_near).collect();
            let (first, size) = (cells.first()?, *cells.last()? - cells[0]);
            Some(Rect::new(first.x, first.y, size.x as u32 + 1, size.y as u32 + 1))
        };
        let expected: Vec<_> = streamer.loaded().filter_map(hull).collect();
        assert_eq!(streamer.affected(changed, period as u32, period as u32), expected);
    }
}
