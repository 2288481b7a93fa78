//! The markers drawn over a level's cells. The text, PNG and TMX writers accept any marker, so a
//! new kind is added only here.

use anyhow::Result;
use tilewright::art::{Rgba, rgb};
use tilewright::map::{LinkKind, Role, Room};
use tilewright::{Map, Point, Rect};

const LOCK_COLOR: Rgba = rgb(0xff9d1e);
const OPEN_DOOR_COLOR: Rgba = rgb(0x9a6a3a);
/// Indexed by tag number, cyclically.
const TAG_COLORS: [Rgba; 4] = [rgb(0x2f7de1), rgb(0x14a89a), rgb(0xe0559f), rgb(0x7a9a1e)];

/// The symbols of cells, doors, keys, the start and the exit. No point may have one.
const RESERVED_SYMBOLS: &[u8] = b"#.+?='k<>";
/// The symbol of a point whose tag has no usable first character.
const GENERIC_POINT_SYMBOL: u8 = b'*';

pub struct Marker {
    /// The object layer that holds it in Tiled.
    pub layer: &'static str,
    /// Its class in Tiled.
    pub kind: String,
    /// The cells that it covers.
    pub cells: Rect,
    pub color: Rgba,
    /// The Latin-1 character that fills its cells in text and in images.
    pub symbol: Option<u8>,
    /// For a marker without a symbol, the cells that images tint with its color.
    pub tinted_cells: Vec<Rect>,
    /// Its custom properties in Tiled.
    pub properties: Vec<(&'static str, serde_json::Value)>,
}

impl Marker {
    /// A marker on one cell.
    fn on_cell(kind: &str, Point { x, y }: Point, symbol: u8, color: Rgba) -> Self {
        let cells = Rect::new(x, y, 1, 1);
        Self {
            layer: "points",
            kind: kind.into(),
            cells,
            color,
            symbol: Some(symbol),
            tinted_cells: Vec::new(),
            properties: Vec::new(),
        }
    }
}

/// A level's markers, in drawing order.
pub fn collect_markers(map: &Map) -> Result<Vec<Marker>> {
    let mut markers = create_room_markers(map)?;
    markers.extend(create_door_markers(map));
    markers.extend(create_key_markers(map));
    markers.extend(create_point_markers(map));
    for (kind, point, symbol, color) in
        [("start", map.start(), b'<', 0x3ddc68), ("exit", map.exit(), b'>', 0xff5252)]
    {
        if point != Map::NOWHERE {
            markers.push(Marker::on_cell(kind, point, symbol, rgb(color)));
        }
    }
    Ok(markers)
}

/// Every room. Those with a special role are tinted.
fn create_room_markers(map: &Map) -> Result<Vec<Marker>> {
    let create_marker = |(index, room): (u32, &Room)| {
        let [red, green, blue, _] = rgb(match room.role {
            Role::Normal | Role::Start => 0x3ddc68,
            Role::Boss => 0xff5252,
            Role::Treasure => 0xffd21e,
            Role::Shop => 0x3fa9ff,
            Role::Secret => 0xb45cff,
        });
        let mut properties = vec![("room", index.into()), ("depth", room.depth.into())];
        properties.extend(room.prefab.map(|prefab| ("prefab", prefab.into())));
        Marker {
            layer: "rooms",
            kind: room.role.name().into(),
            cells: room.bounds,
            color: [red, green, blue, 96],
            symbol: None,
            tinted_cells: Vec::new(),
            properties,
        }
    };
    let mut markers: Vec<_> = (0..).zip(map.rooms()).map(create_marker).collect();
    if markers.is_empty() {
        return Ok(markers);
    }
    for (y, row) in (0..).zip(map.room_layer()?.chunks_exact(map.grid().width() as usize)) {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if map.rooms().get(run[0] as usize).is_some_and(|room| room.role != Role::Normal) {
                markers[run[0] as usize].tinted_cells.push(Rect::new(x, y, run.len() as u32, 1));
            }
            x += run.len() as i32;
        }
    }
    Ok(markers)
}

fn create_door_markers(map: &Map) -> impl Iterator<Item = Marker> {
    let create_door = |kind, cells: Rect, symbol, color| Marker {
        layer: "doors",
        cells,
        ..Marker::on_cell(kind, Point::default(), symbol, color)
    };
    let links = (0u32..).zip(map.links()).map(move |(index, link)| {
        let (symbol, color) = match link.kind {
            LinkKind::Open => (b'+', OPEN_DOOR_COLOR),
            LinkKind::Secret => (b'?', rgb(0xb45cff)),
            LinkKind::Locked => (b'=', LOCK_COLOR),
        };
        let [from, to] = link.rooms.map(Into::into);
        let properties = vec![("link", index.into()), ("from", from), ("to", to)];
        Marker { properties, ..create_door(link.kind.name(), link.door, symbol, color) }
    });
    links.chain(
        map.arches().iter().map(move |&cells| create_door("arch", cells, b'\'', rgb(0xb89b6e))),
    )
}

fn create_key_markers(map: &Map) -> impl Iterator<Item = Marker> {
    map.keys().iter().map(|key| Marker {
        layer: "keys",
        properties: vec![("link", key.link.into()), ("room", key.room.into())],
        ..Marker::on_cell("key", key.position, b'k', LOCK_COLOR)
    })
}

fn create_point_markers(map: &Map) -> impl Iterator<Item = Marker> {
    map.points().iter().map(|point| {
        let (tag, color) = (map.tag_of(point), TAG_COLORS[point.tag as usize % TAG_COLORS.len()]);
        Marker {
            properties: Vec::from_iter(point.room.map(|room| ("room", room.into()))),
            ..Marker::on_cell(tag, point.position, choose_point_symbol(tag), color)
        }
    })
}

/// The first character of `tag`, if the font has it and it means nothing else on the map.
fn choose_point_symbol(tag: &str) -> u8 {
    let first =
        tag.chars().next().filter(|first| first.is_ascii_graphic() || first.is_alphabetic());
    let latin1 = first.and_then(|first| u8::try_from(first).ok());
    let is_free = |symbol: &u8| !RESERVED_SYMBOLS.contains(symbol);
    let symbol =
        latin1.and_then(|first| [first, first.to_ascii_uppercase()].into_iter().find(is_free));
    symbol.unwrap_or(GENERIC_POINT_SYMBOL)
}
