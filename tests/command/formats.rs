//! Users' text in output files, and output files as input.

use std::fs;

use quick_xml::events::Event;
use serde_json::json;
use tilewright::recipe::MAX_TEXT_BYTES;

use crate::sandbox::{
    SMALL_CAVE, SPECIAL_TAG_IN_TMX, Sandbox, create_small_recipe, write_dungeon_recipe,
};

/// The values of the attribute `key` on the elements named in `elements`.
fn find_attributes(xml: &str, elements: &[&str], key: &str) -> Vec<String> {
    let (mut reader, mut values) = (quick_xml::Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag)
                if elements.iter().any(|name| name.as_bytes() == tag.name().as_ref()) =>
            {
                let attribute = tag.try_get_attribute(key).unwrap().unwrap();
                assert!(!attribute.value.iter().any(u8::is_ascii_control));
                values.push(attribute.unescape_value().unwrap().into());
            }
            Event::Eof => return values,
            _ => {}
        }
    }
}

#[test]
fn a_tmx_has_unique_ids_and_only_characters_that_xml_allows() {
    let sandbox = Sandbox::new();
    write_dungeon_recipe(&sandbox);
    for line in ["recipe.json --bare", "cave", "recipe.json"] {
        sandbox.run(&format!("{line} -o map.tmx"));
        let xml = sandbox.read_text("map.tmx");
        assert!(xml.chars().all(|it| it == '\n' || (it >= ' ' && it != '\u{ffff}')));
        for (elements, counter) in
            [(&["object"][..], "nextobjectid"), (&["layer", "objectgroup"], "nextlayerid")]
        {
            let mut ids = find_attributes(&xml, elements, "id");
            ids.extend(find_attributes(&xml, &["map"], counter));
            let mut sorted = Vec::from_iter(ids.iter().map(|id| id.parse::<usize>().unwrap()));
            sorted.sort();
            assert_eq!(sorted, Vec::from_iter(1..=ids.len()), "{line}");
            assert_eq!(ids.last(), Some(&ids.len().to_string()), "{line}");
        }
    }
    let names = find_attributes(&sandbox.read_text("map.tmx"), &["object"], "name");
    assert_eq!(names.iter().filter(|name| *name == SPECIAL_TAG_IN_TMX).count(), 3);
}

#[test]
fn an_exported_map_is_read_as_its_recipe() {
    let sandbox = Sandbox::new();
    write_dungeon_recipe(&sandbox);
    let expected = sandbox.run("recipe recipe.json");
    for name in ["map.json", "map.tmx"] {
        sandbox.run(&format!("recipe.json --art -o {name}"));
        assert_eq!(sandbox.run(&format!("recipe {name}")), expected);
    }

    let mut level = sandbox.read_json("map.json");
    level.sort_all_objects();
    fs::write(sandbox.join("sorted.json"), format!("\u{feff}{level:#}")).unwrap();
    let padding = "é".repeat(MAX_TEXT_BYTES / 2);
    let large = format!("{{\"recipe\":{expected},\"cells\":\"{padding}\"}}");
    fs::write(sandbox.join("large.json"), large).unwrap();
    for name in ["sorted.json", "large.json"] {
        assert_eq!(sandbox.run(&format!("recipe {name}")), expected);
    }

    let world = "world_small --seed 3 --set width=512 --set height=512";
    sandbox.run(&format!("{world} --stats -o stats.json"));
    assert_eq!(sandbox.run("recipe stats.json"), sandbox.run(&format!("recipe {world}")));
    fs::write(sandbox.join("other.tmx"), "<map></map>").unwrap();
    sandbox.assert_fails("other.tmx", "`recipe` property");
}

#[test]
fn a_point_never_has_the_symbol_of_something_else() {
    let (sandbox, mut recipe) = (Sandbox::new(), create_small_recipe());
    let mut images = Vec::new();
    for (tags, expected) in [
        (&["épée"][..], 'é'),
        (&["Ärger"], 'Ä'),
        (&["bat"], 'b'),
        (&["$"], '$'),
        (&["knight", "King"], 'K'),
        (
            &[
                "竜",
                "меч",
                "🦇",
                "",
                " a",
                "\u{1b}[2J",
                "\u{a0}",
                "#",
                ".",
                "?",
                "+",
                "=",
                "'",
                "<",
                ">",
            ],
            '*',
        ),
    ] {
        for tag in tags {
            recipe.set_value("points", json!([{"tag": tag}])).unwrap();
            fs::write(sandbox.join("recipe.json"), recipe.to_json()).unwrap();
            let (text, without_point) = (sandbox.run("recipe.json"), sandbox.run(SMALL_CAVE));
            let changed = text.chars().zip(without_point.chars()).filter(|(new, old)| new != old);
            assert_eq!(Vec::from_iter(changed), [(expected, '.')], "{tag:?}");
        }
        sandbox.run("recipe.json -o map.png");
        assert!(!images.contains(&sandbox.read_image("map.png")), "{expected}");
        images.push(sandbox.read_image("map.png"));
    }
}

#[test]
fn a_digest_record_is_read_however_it_was_saved() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.join("record.txt"), "{\"preset\":\"mines\"}\n1\nred dragon\n").unwrap();
    sandbox.assert_fails("verify record.txt", "--record");
    sandbox.run("verify --record record.txt");
    let expected = sandbox.read_text("record.txt");
    let utf16 = format!("\u{feff}{expected}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_tabs = expected.replace(" cells:", "\tcells:").replace(" ends:", "\t ends:");
    for bytes in [utf16, with_tabs.into_bytes(), expected.replace('\n', "\r").into_bytes()] {
        fs::write(sandbox.join("record.txt"), bytes).unwrap();
        assert!(sandbox.run("verify record.txt").contains("all 2 maps match"));
        sandbox.run("verify --record record.txt");
        assert_eq!(sandbox.read_text("record.txt"), expected);
    }
}
