//! Recipes: parsing, serialization and validation errors.

mod common;

use common::recipe;
use serde_json::{Value, json};
use tilewright::recipe::{MAX_TEXT_BYTES, Preset, seed_from_float, seed_from_text};
use tilewright::{ErrorKind, Recipe};

#[track_caller]
fn get_error_message(json: &str) -> String {
    Recipe::from_json(json).unwrap_err().to_string()
}

#[test]
fn a_written_recipe_is_complete_and_reads_back() {
    for preset in Preset::all() {
        let written = Recipe::new(preset.name(), u64::MAX).unwrap().to_value();
        assert_eq!(
            (&written["format"], &written["seed"]),
            (&json!(1), &json!("18446744073709551615"))
        );
        let schema = preset.schema();
        let keys = |value: &Value| {
            value
                .as_object()
                .unwrap()
                .keys()
                .filter(|key| *key != "$schema")
                .cloned()
                .collect::<Vec<_>>()
        };
        assert_eq!(keys(&written), keys(&schema["properties"]));
        assert_eq!(Recipe::from_json(&written.to_string()).unwrap().to_value(), written);
        assert_eq!(
            Recipe::from_json(&json!({"preset": preset.name(), "seed": -1}).to_string())
                .unwrap()
                .to_value(),
            written
        );
    }
}

#[test]
fn recipes_as_engines_and_editors_save_them_are_the_same() {
    let expected =
        recipe("cave", 7, "width=64 wrap=true wall_fraction=0.47 fill=perlin passes.0.steps=3")
            .to_value();
    for text in [
        r#"{"preset":"Cave ","seed":7.0,"format":1.0,"width":64.0,"wrap":1.0,"wall_fraction":0.46999999999999997,"fill":"perlin","passes":[{"steps":3.0}]}"#,
        "\u{feff}{\r\n\t\"wall_fraction\": 0.469999998807907,\r\n\t\"$schema\": \"recipe.schema.json\", \"preset\": \"cave\", \"seed\": \" 7 \", \"width\": \"64\",\r\n\t\"wrap\": \"True\", \"fill\": \"Perlin\", \"passes\": [{\"steps\": 3, \"rule\": \"s45678/b5678\"}]\r\n}\r\n",
    ] {
        assert_eq!(Recipe::from_json(text).unwrap().to_value(), expected);
    }
}

#[test]
fn recipes_as_gamemaker_writes_them_are_the_same() {
    let expected = recipe("cave", 1 << 60 | 1, "width=64 wrap=true passes.0.steps=3").to_value();
    let written = r#"{ "wrap": 1.0, "seed": "@i64@1000000000000001$i64$", "width": "@i64@40$i64$",
        "passes": [ { "rule": "B5678\/S45678", "steps": "@i64@3$i64$" } ], "preset": "cave" }"#;
    assert_eq!(Recipe::from_json(&format!("{written}\0")).unwrap().to_value(), expected);

    for minus_two in ["@i64@fffffffffffffffe$i64$", "@i64@-2$i64$"] {
        assert_eq!(seed_from_text(minus_two), u64::MAX - 1);
    }
    for invalid in ["@@nan$$", "@@infinity$$", "@@-infinity$$", "@i64@12", "@i64@g$i64$"] {
        for key in ["seed", "width"] {
            let message = get_error_message(&json!({ "preset": "cave", key: invalid }).to_string());
            assert!(message.contains(key) && message.contains(invalid), "{message}");
        }
    }
}

#[test]
fn seeds_are_exact() {
    assert_eq!(
        seed_from_text("-3494269252759342425"),
        (-3_494_269_252_759_342_425_i64).cast_unsigned()
    );
    assert_eq!(seed_from_text("18446744073709551615"), u64::MAX);
    // XXH64's published value for "a".
    assert_eq!(seed_from_text("a"), 0xD24E_C4F1_A98C_6E5B);
    assert_eq!(seed_from_float(-9_007_199_254_740_992.0), Ok((-(1_i64 << 53)).cast_unsigned()));
    for seed in (0..2000).map(|step| (1u64 << 53) - step * 2_251_799_813_685) {
        let text = format!(r#"{{"preset": "cave", "seed": {seed}.0}}"#);
        assert_eq!(Recipe::from_json(&text).unwrap().seed(), seed);
    }
    for inexact_number in [9_007_199_254_740_994.0, 0.5, f64::NAN, f64::INFINITY] {
        assert!(seed_from_float(inexact_number).is_err());
    }
    assert_eq!(
        Recipe::from_json(r#"{"preset":"cave","seed":9007199254740993}"#).unwrap().seed(),
        9_007_199_254_740_993
    );
    assert!(get_error_message(r#"{"preset":"cave","seed":1e19}"#).contains("give it as text"));
}

#[test]
fn a_bad_value_is_named_and_changes_nothing() {
    let mut recipe = recipe("cave", 1, "");
    let before = recipe.to_value();
    for (key, value, message) in [
        ("width", "20000", "`width` is 20000, but must be a whole number from 1 to 16384"),
        ("width", "80.5", "`width` is 80.5, but must be a whole number"),
        ("width", "", "`width` is \"\", but"),
        ("wall_fraction", "NaN", "`wall_fraction` is \"NaN\", but must be a number from 0 to 1"),
        ("wall_fraction", "0,45", "`wall_fraction` is \"0,45\""),
        ("wall_fraction", "1e308", "`wall_fraction` is 1e+308"),
        ("wrap", "2", "`wrap` is 2, but must be true or false"),
        ("fill", "opensimplex", "must be one of: random, perlin, simplex, worley"),
        ("widht", "80", "`widht` is not a setting; did you mean `width`?"),
        ("passes", "[{\"step\": 2}]", "did you mean `steps`?"),
        ("rooms", "3", "`rooms` is not a setting of cave; these presets have it: isaac, bsp"),
        ("passes", "[{]", "`passes` is not valid JSON"),
        ("passes.0.steps", "-1", "`passes.0.steps` is -1"),
        ("passes.1.steps", "1", "the list has 1 entries"),
        ("passes.0.rule", "B9/S", "`passes.0.rule` is \"B9/S\""),
        ("width.0", "1", "has no properties or items"),
        ("pins", "[\"..x\"]", "`pins` has 'x' at (2, 0)"),
    ] {
        let error = recipe.set(key, value).unwrap_err().to_string();
        assert!(error.contains(message), "{key}={value}: {error}");
        assert_eq!(recipe.to_value(), before);
    }
    assert_eq!(
        recipe.set("pins", &" ".repeat(MAX_TEXT_BYTES + 1)).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_bad_file_is_named() {
    for (text, message) in [
        ("", "not valid"),
        ("{\"preset\": \"cave\",\n  // größer\n}", "line 2 column 3, at: // größer"),
        (r#"{"preset":"cave","grain":NaN}"#, "at: NaN}"),
        ("[]", "expected an object"),
        ("{}", "`preset` is missing"),
        (r#"{"preset":"caves"}"#, "did you mean `cave`?"),
        (r#"{"preset":"cave",}"#, "trailing comma at line 1"),
        (r#"{"preset":"cave"} {"#, "trailing characters"),
        (r#"{"preset":"cave","width":9,"width":90}"#, "`width` is given twice"),
        (r#"{"preset":"cave","passes":[{"steps":1,"steps":9}]}"#, "`steps` is given twice"),
        (r#"{"preset":"cave","passes":"[{\"steps\":1,\"steps\":9}]"}"#, "`steps` is given twice"),
        (r#"{"preset":"bsp","points":[{"roles":[2]}]}"#, "treasure"),
        (r#"{"preset":"cave","format":2,"novelty":1}"#, "update Tilewright"),
        (r#"{"preset":"cave","width":null}"#, "`width` is null"),
    ] {
        assert!(get_error_message(text).contains(message), "{text}: {}", get_error_message(text));
    }
    assert!(
        get_error_message(&format!(r#"{{"preset":"cave","passes":{}"#, "[".repeat(100_000)))
            .contains("recursion limit")
    );
}
