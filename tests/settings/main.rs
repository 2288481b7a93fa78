//! Union, nested and optional settings: their schema, validation, dotted keys and editor fields.

mod c_api;
mod dotted_keys;
mod example;
mod fields;
mod schemas;
mod validation;

use serde_json::Value;
use tilewright::Result;
use tilewright::recipe::{SettingsDocument, derive_schema};

use example::ExampleSettings;

fn derive_example_schema() -> Value {
    derive_schema(&ExampleSettings::default())
}

fn open_example(values: &Value) -> Result<SettingsDocument> {
    SettingsDocument::from_json(&derive_example_schema().to_string(), &values.to_string())
}

#[track_caller]
fn assert_error<T: std::fmt::Debug>(result: Result<T>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.contains(expected), "expected {expected:?} in: {message}");
}
