//! Writes results as JSON, which `json_parse` turns into GML values.

use serde_json::Value;

/// Serializing through a [`Value`] would allocate for every field.
pub trait WriteJson {
    fn write_json(&self, json: &mut Vec<u8>);
}

/// Writes an object. No key needs escaping.
pub fn write_object(json: &mut Vec<u8>, fields: &[(&str, &dyn WriteJson)]) {
    write_sequence(json, *b"{}", fields, |(key, value), json| {
        [b"\"", key.as_bytes(), b"\":"].iter().for_each(|part| json.extend_from_slice(part));
        value.write_json(json);
    });
}

fn write_sequence<T>(
    json: &mut Vec<u8>,
    [open, close]: [u8; 2],
    items: &[T],
    write_item: impl Fn(&T, &mut Vec<u8>),
) {
    json.push(open);
    for (index, item) in items.iter().enumerate() {
        json.extend((index > 0).then_some(b','));
        write_item(item, json);
    }
    json.push(close);
}

macro_rules! impl_with_suffix {
    ($suffix:literal: $($type:ty),+) => {$(
        impl WriteJson for $type {
            fn write_json(&self, json: &mut Vec<u8>) {
                serde_json::to_writer(&mut *json, self).expect("writing to a Vec cannot fail");
                json.extend_from_slice($suffix);
            }
        }
    )+};
}

// With a decimal point, GameMaker parses an integer as a real, not as an int32 or int64.
impl_with_suffix!(b".0": u8, i8, u16, i16, u32, i32);
impl_with_suffix!(b"": f64, String, Value);

impl WriteJson for f32 {
    fn write_json(&self, json: &mut Vec<u8>) {
        f64::from(*self).write_json(json);
    }
}

/// As a string, since a double cannot hold it.
impl WriteJson for u64 {
    fn write_json(&self, json: &mut Vec<u8>) {
        self.to_string().write_json(json);
    }
}

impl<T: WriteJson> WriteJson for Vec<T> {
    fn write_json(&self, json: &mut Vec<u8>) {
        write_sequence(json, *b"[]", self, T::write_json);
    }
}

impl<T: WriteJson, const N: usize> WriteJson for [T; N] {
    fn write_json(&self, json: &mut Vec<u8>) {
        write_sequence(json, *b"[]", self, T::write_json);
    }
}
