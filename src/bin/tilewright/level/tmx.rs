//! Writes a level as a Tiled map, with its tile sheet in the same directory.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use quick_xml::events::{BytesDecl, BytesStart, Event};
use serde_json::Value;
use tilewright::art::{Sheet, TILE_SIZE};
use tilewright::autotile::{NO_TILE, Scheme};
use tilewright::{Recipe, Rect};

use super::markers::Marker;
use super::render::get_tile_offset;
use super::scene::Scene;
use crate::image::Image;
use crate::output;

/// Object layers take the ids after this one.
const TILE_LAYER_ID: usize = 1;

/// Fails now, before the build, if [`save_map`] could not write the sheet of the map at `path`.
pub fn check_sheet_writable(path: &Path, sheet: &Sheet) -> Result<()> {
    let sheet_path = path.with_file_name(get_sheet_file_name(path, sheet));
    if sheet_path.is_file() { Ok(()) } else { output::check_writable(&sheet_path) }
}

/// Writes the map, and its sheet unless that exists: the user may have repainted it.
pub fn save_map(path: &Path, recipe: &Recipe, scene: &Scene, sheet: &Sheet) -> Result<()> {
    let sheet_name = get_sheet_file_name(path, sheet);
    let (bounds, tiles) = scene.compute_tiles(sheet)?;
    let mut layer_names = Vec::new();
    for marker in &scene.markers {
        if !layer_names.contains(&marker.layer) {
            layer_names.push(marker.layer);
        }
    }
    output::write(Some(path), |out| {
        let mut xml = TmxWriter(quick_xml::Writer::new_with_indent(out, b' ', 1));
        xml.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let attributes: &Attributes = &[
            ("version", &"1.8"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &bounds.width),
            ("height", &bounds.height),
            ("tilewidth", &TILE_SIZE),
            ("tileheight", &TILE_SIZE),
            ("nextlayerid", &(TILE_LAYER_ID + layer_names.len() + 1)),
            ("nextobjectid", &(scene.markers.len() + 1)),
        ];
        xml.write_element("map", attributes, |xml| {
            xml.write_properties(&[("recipe", recipe.to_value())])?;
            xml.write_tileset(sheet, &sheet_name)?;
            xml.write_tile_layer(bounds, &tiles, get_tile_offset(sheet))?;
            xml.write_object_layers(&layer_names, &scene.markers)
        })?;
        writeln!(xml.0.get_mut())?;
        let sheet_path = path.with_file_name(&sheet_name);
        if sheet_path.is_file() { Ok(()) } else { Image::from_sheet(sheet).save(&sheet_path) }
    })
}

/// The name must appear verbatim in the XML, so characters that XML cannot hold become `_`.
fn get_sheet_file_name(map_path: &Path, sheet: &Sheet) -> String {
    let stem = map_path.file_stem().unwrap_or_default().to_string_lossy();
    format!("{}-{}.png", stem.replace(is_forbidden_in_xml, "_"), sheet.name())
}

/// Whether XML 1.0 excludes `character`, even as a character reference.
fn is_forbidden_in_xml(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// Escapes an attribute's value. A parser would normalize literal tabs and line breaks to spaces.
/// Forbidden characters become JSON escapes, which leaves the value of the recipe's JSON unchanged.
fn escape_attribute(value: &str) -> String {
    let mut escaped = String::with_capacity(value.len());
    for character in quick_xml::escape::escape(value).chars() {
        match character {
            '\t' | '\n' | '\r' => escaped += &format!("&#{};", u32::from(character)),
            _ if is_forbidden_in_xml(character) => {
                escaped += &format!("\\u{:04x}", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

type Attributes<'a> = [(&'a str, &'a dyn ToString)];

struct TmxWriter<'a>(quick_xml::Writer<&'a mut dyn Write>);

fn create_start_tag<'a>(name: &'a str, attributes: &Attributes) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes {
        tag.push_attribute((key.as_bytes(), escape_attribute(&value.to_string()).as_bytes()));
    }
    tag
}

impl TmxWriter<'_> {
    fn write_empty_element(&mut self, name: &str, attributes: &Attributes) -> io::Result<()> {
        self.0.write_event(Event::Empty(create_start_tag(name, attributes)))
    }

    fn write_element(
        &mut self,
        name: &str,
        attributes: &Attributes,
        write_children: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let tag = create_start_tag(name, attributes);
        self.0.write_event(Event::Start(tag.borrow()))?;
        write_children(self)?;
        self.0.write_event(Event::End(tag.to_end()))
    }

    fn write_properties(&mut self, properties: &[(&str, Value)]) -> io::Result<()> {
        self.write_element("properties", &[], |xml| {
            properties.iter().try_for_each(|(name, value)| {
                let kind = match value {
                    Value::Bool(_) => "bool",
                    Value::Number(number) if number.is_f64() => "float",
                    Value::Number(_) => "int",
                    _ => "string",
                };
                let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                xml.write_empty_element(
                    "property",
                    &[("name", name), ("type", &kind), ("value", &text)],
                )
            })
        })
    }

    fn write_tileset(&mut self, sheet: &Sheet, file: &str) -> io::Result<()> {
        let attributes: &Attributes = &[
            ("firstgid", &1),
            ("name", &sheet.name()),
            ("tilewidth", &TILE_SIZE),
            ("tileheight", &TILE_SIZE),
            ("tilecount", &sheet.tile_count()),
            ("columns", &sheet.columns()),
        ];
        // The dot keeps a name with a colon from being read as a URL.
        let source = format!("./{file}");
        self.write_element("tileset", attributes, |xml| {
            xml.write_empty_element(
                "image",
                &[("source", &source), ("width", &sheet.width()), ("height", &sheet.height())],
            )?;
            for tile in sheet.tiles().iter().filter(|tile| tile.weight != 1.0) {
                xml.write_empty_element(
                    "tile",
                    &[("id", &tile.index), ("probability", &tile.weight)],
                )?;
            }
            xml.write_element("wangsets", &[], |xml| xml.write_terrain_set(sheet))
        })
    }

    /// Writes the Wang set with which Tiled's terrain brush paints more walls.
    fn write_terrain_set(&mut self, sheet: &Sheet) -> io::Result<()> {
        let kind = match sheet.order().scheme() {
            Scheme::Blob => "mixed",
            Scheme::Edges => "edge",
            Scheme::Corners | Scheme::DualGrid => "corner",
        };
        self.write_element(
            "wangset",
            &[("name", &"walls"), ("type", &kind), ("tile", &-1)],
            |xml| {
                xml.write_empty_element(
                    "wangcolor",
                    &[("name", &"wall"), ("color", &"#7d819a"), ("tile", &-1), ("probability", &1)],
                )?;
                for tile in sheet.tiles() {
                    let Some(mask @ 1..) = tile.mask else { continue };
                    let colors = Vec::from_iter((0..8).map(|bit| (mask >> bit & 1).to_string()));
                    xml.write_empty_element(
                        "wangtile",
                        &[("tileid", &tile.index), ("wangid", &colors.join(","))],
                    )?;
                }
                Ok(())
            },
        )
    }

    fn write_tile_layer(
        &mut self,
        Rect { width, height, .. }: Rect,
        tiles: &[u16],
        offset: i32,
    ) -> io::Result<()> {
        let attributes: &Attributes = &[
            ("id", &TILE_LAYER_ID),
            ("name", &"tiles"),
            ("width", &width),
            ("height", &height),
            ("offsetx", &offset),
            ("offsety", &offset),
        ];
        self.write_element("layer", attributes, |xml| {
            xml.write_element("data", &[("encoding", &"csv")], |xml| {
                let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
                for (y, row) in (1..).zip(tiles.chunks_exact(width as usize)) {
                    line.replace_range(.., "\n");
                    for &tile in row {
                        line += digits.format(if tile == NO_TILE { 0 } else { tile + 1 });
                        line.push(',');
                    }
                    if y == height {
                        line.pop();
                    }
                    xml.0.get_mut().write_all(line.as_bytes())?;
                }
                Ok(())
            })
        })
    }

    fn write_object_layers(&mut self, layer_names: &[&str], markers: &[Marker]) -> io::Result<()> {
        (TILE_LAYER_ID + 1..).zip(layer_names).try_for_each(|(layer_id, &name)| {
            self.write_element("objectgroup", &[("id", &layer_id), ("name", &name)], |xml| {
                let mut objects = (1..).zip(markers).filter(|(_, marker)| marker.layer == name);
                objects.try_for_each(|(id, marker)| xml.write_object(id, marker))
            })
        })
    }

    fn write_object(
        &mut self,
        id: u32,
        Marker { kind, cells, properties, .. }: &Marker,
    ) -> io::Result<()> {
        let attributes: &Attributes = &[
            ("id", &id),
            ("name", kind),
            ("type", kind),
            ("x", &(cells.x * TILE_SIZE as i32)),
            ("y", &(cells.y * TILE_SIZE as i32)),
            ("width", &(cells.width * TILE_SIZE)),
            ("height", &(cells.height * TILE_SIZE)),
        ];
        if properties.is_empty() {
            return self.write_empty_element("object", attributes);
        }
        self.write_element("object", attributes, |xml| xml.write_properties(properties))
    }
}
