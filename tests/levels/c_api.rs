//! The C API returns the same level data as the Rust API.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "these tests call the C API")]

use std::ffi::{CStr, CString};
use std::ptr::null_mut;

use tilewright::capi::*;

use crate::common::recipe;

type Lister<T> = unsafe extern "C" fn(TwMap, *mut T, usize, *mut usize) -> TwStatus;

/// Asks for the total, fails with too short a buffer, and then reads.
fn list<T: Copy + Default + PartialEq>(map: TwMap, read: Lister<T>) -> Vec<T> {
    let mut total = 0;
    assert_eq!(unsafe { read(map, null_mut(), 0, &mut total) }, TW_OK);
    let mut items = vec![T::default(); total];
    assert_eq!(unsafe { read(map, items.as_mut_ptr(), total - 1, null_mut()) }, TW_ERROR_BUFFER);
    assert!(items.iter().all(|&item| item == T::default()));
    assert_eq!(unsafe { read(map, items.as_mut_ptr(), total, null_mut()) }, TW_OK);
    items
}

fn convert_all<T: Copy, C: From<T>>(items: &[T]) -> Vec<C> {
    items.iter().map(|&item| item.into()).collect()
}

#[test]
fn lists_layers_and_tags() {
    let recipe = recipe("rooms_and_mazes", 3, r#"locks=2 points=[{"tag":"bat","count":4}]"#);
    let (expected, json) = (recipe.build().unwrap(), CString::new(recipe.to_value().to_string()));
    let (mut generator, mut map, mut info, mut tags) = Default::default();
    unsafe {
        assert_eq!(tw_generator_from_json(json.unwrap().as_ptr(), &mut generator), TW_OK);
        assert_eq!(tw_dungeon_build(generator, &mut map), TW_OK);
        assert_eq!(tw_map_info(map, &mut info), TW_OK);
        assert_eq!(tw_map_tag_count(map, &mut tags), TW_OK);
    }
    let (rooms, links) = (list(map, tw_map_rooms), list(map, tw_map_links));
    assert_eq!((info.room_count, info.link_count, tags), (16, links.len() as u32, 1));
    assert_eq!(rooms, convert_all(expected.rooms()));
    assert_eq!(links, convert_all(expected.links()));
    assert_eq!(list(map, tw_map_keys), convert_all(expected.keys()));
    assert_eq!(list(map, tw_map_arches), convert_all(expected.arches()));
    assert_eq!(list(map, tw_map_points), convert_all(expected.points()));
    let centre = |role| rooms.iter().find(|room| room.role == role).unwrap().centre;
    assert_eq!([TW_ROLE_START, TW_ROLE_BOSS].map(centre), [info.start, info.exit]);
    assert_eq!(links.iter().filter(|link| link.kind == TW_LINK_LOCKED).count(), 2);

    let (mut layer, mut text) = (vec![0; expected.grid().area()], [0; 8]);
    unsafe {
        assert_eq!(tw_map_room_layer(map, layer.as_mut_ptr(), layer.len()), TW_OK);
        assert_eq!(layer, expected.room_layer().unwrap());
        assert_eq!(tw_map_distance_layer(map, layer.as_mut_ptr(), layer.len()), TW_OK);
        assert_eq!(layer, expected.distance_layer().unwrap());
        assert_eq!(tw_map_room_layer(map, layer.as_mut_ptr(), layer.len() - 1), TW_ERROR_BUFFER);
        assert_eq!(tw_map_distance_layer(map, null_mut(), layer.len()), TW_ERROR_POINTER);
        assert_eq!(tw_map_tag(map, 0, text.as_mut_ptr(), 8, null_mut()), TW_OK);
        assert_eq!(CStr::from_ptr(text.as_ptr()), c"bat");
        assert_eq!(tw_map_tag(map, 1, text.as_mut_ptr(), 8, null_mut()), TW_ERROR_ARGUMENT);
        assert_eq!((tw_map_free(map), tw_generator_free(generator)), (TW_OK, TW_OK));
        assert_eq!(tw_map_rooms(map, null_mut(), 0, &mut 0), TW_ERROR_HANDLE);
    }
}
