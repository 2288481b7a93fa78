#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this calls the C API")]

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use serde_json::{Value, json};
use tilewright::capi::*;

use crate::derive_example_schema;

/// Calls a (text, count, total) function for the size and then for the JSON, or returns its error.
fn read_json(call: impl Fn(*mut c_char, usize, *mut usize) -> TwStatus) -> Result<Value, String> {
    let mut total = 0;
    if call(null_mut(), 0, &mut total) != TW_OK {
        return Err(unsafe { CStr::from_ptr(tw_last_error()) }.to_str().unwrap().into());
    }
    let mut buffer = vec![0_u8; total];
    assert_eq!(call(buffer.as_mut_ptr().cast(), total, null_mut()), TW_OK);
    Ok(serde_json::from_slice(&buffer[..total - 1]).unwrap())
}

fn set_value(schema: *const c_char, json: &Value, key: &str, value: &str) -> Result<Value, String> {
    let [json, key, value] = [&json.to_string(), key, value].map(|it| CString::new(it).unwrap());
    read_json(|text, count, total| unsafe {
        tw_recipe_set_value(schema, json.as_ptr(), key.as_ptr(), value.as_ptr(), text, count, total)
    })
}

fn describe_fields(schema: *const c_char, json: &Value) -> Result<Value, String> {
    let json = CString::new(json.to_string()).unwrap();
    read_json(|text, count, total| unsafe {
        tw_recipe_describe_fields(schema, json.as_ptr(), text, count, total)
    })
}

#[test]
fn a_recipe_is_edited_without_a_schema() {
    let recipe = json!({"preset": "cave", "seed": 7});
    let changed = set_value(null(), &recipe, "width", "64").unwrap();
    assert_eq!([&changed["preset"], &changed["seed"]], ["cave", "7"]);
    let width = &describe_fields(null(), &changed).unwrap()[0];
    assert_eq!([&width["value"], &width["default"]], [64, 80]);
    assert!(set_value(null(), &recipe, "fill", "perlin").unwrap_err().contains("not valid JSON"));
}

#[test]
fn settings_of_any_schema_are_edited() {
    let schema = CString::new(derive_example_schema().to_string()).unwrap();
    let values = json!({"pipeline": [{"type": "pools"}]});
    let changed = set_value(schema.as_ptr(), &values, "pipeline.0.type", "\"mirror\"").unwrap();
    let step = &describe_fields(schema.as_ptr(), &changed).unwrap()[4]["children"][0];
    assert_eq!(step["children"][1]["key"], "pipeline.0.vertical");
    assert!(describe_fields(c"{}".as_ptr(), &values).unwrap_err().contains("`schema`"));
}
