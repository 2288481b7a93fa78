//! Arguments for any function of the C API, drawn by their roles and types.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::fmt::Debug;
use std::sync::LazyLock;

use arbitrary::Unstructured;
use tilewright::capi::*;
use tilewright::recipe::Preset;

use super::draw::Draw;

/// The number of elements in each buffer, which is the maximum `count`.
const CAPACITY: usize = 1 << 15;
/// What an output holds before the call.
const SENTINEL: u64 = 0xA5A5_A5A5_A5A5_A5A5;
const EXTREME_FLOATS: [f64; 8] = [0.0, -1.0, 1e-40, 1e9, 3e38, 1e308, f64::INFINITY, f64::NAN];

/// Some calls read as many cells as their other arguments imply. These pages are never written.
static ZERO_CELLS: LazyLock<Vec<u8>> = LazyLock::new(|| vec![0; 1 << 29]);

/// A valid save with one edit. The `edits` target covers damaged ones.
static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let world = tilewright::Recipe::new("world_small", 7).unwrap().open_world().unwrap();
    world.set_cave_depth(tilewright::Point::new(1, 2), 3).unwrap();
    world.save_edits().unwrap()
});

/// A caller of the C API that sometimes passes invalid arguments.
pub struct Host<'a, 'b> {
    pub draw: &'a mut Unstructured<'b>,
    /// Every id that it has received, freed or not, by the type of its handle.
    pub ids: BTreeMap<TypeId, Vec<u32>>,
    /// This call's outputs, each with its element type.
    pub outputs: Vec<(TypeId, Vec<u64>)>,
    /// This call's arguments, for a failure's message.
    pub log: String,
    function_name: &'static str,
    /// Owns what this call's input pointers point to.
    inputs: Vec<Box<dyn Any>>,
    /// The value for the setting key that was just drawn.
    pending_value: Option<String>,
    /// The size of the latest rectangle or save, for the calls that require exactly that `count`.
    exact_count: usize,
}

impl<'a, 'b> Host<'a, 'b> {
    pub fn new(draw: &'a mut Unstructured<'b>) -> Self {
        let (ids, outputs, log, inputs, pending_value) = Default::default();
        Self { draw, ids, outputs, log, function_name: "", inputs, pending_value, exact_count: 0 }
    }

    pub fn begin_call(&mut self, function_name: &'static str) {
        (self.function_name, self.pending_value) = (function_name, None);
        (self.outputs, self.inputs, self.log) = Default::default();
    }

    pub fn log_argument<T: Debug>(&mut self, argument: T) -> T {
        self.log += &format!(" {argument:?}, ");
        argument
    }

    pub fn outputs_are_untouched(&self) -> bool {
        self.outputs.iter().all(|(_, words)| words.iter().all(|&word| word == SENTINEL))
    }

    pub fn wrote_within_bounds(&self) -> bool {
        self.outputs.iter().all(|(_, words)| words.last() == Some(&SENTINEL))
    }

    pub fn draw_value<T: Argument>(&mut self) -> T {
        T::draw(self)
    }

    /// Usually one of an enum's `values`.
    pub fn draw_member<T: Argument + TryFrom<i64>>(&mut self, values: &[i64]) -> T {
        let member = (!self.draw.one_in(24)).then(|| self.draw.pick(values));
        member.and_then(|value| value.try_into().ok()).unwrap_or_else(|| self.draw_value())
    }

    /// Usually the id of a recent handle of type `T`.
    pub fn draw_id<T: 'static>(&mut self) -> u32 {
        let all_ids: Vec<u32> = self.ids.values().flatten().copied().chain([0]).collect();
        match self.ids.get(&TypeId::of::<T>()).filter(|_| !self.draw.one_in(24)) {
            Some(ids) => self.draw.pick(&ids[ids.len().saturating_sub(3)..]),
            None => self.draw.pick(&all_ids),
        }
    }

    pub fn draw_input<T: Argument>(&mut self) -> *const T {
        let value = self.draw_value();
        let value = self.log_argument(value);
        self.store_input(vec![value])
    }

    pub fn draw_array<T: Argument>(&mut self) -> *const T {
        T::draw_array(self)
    }

    pub fn draw_text(&mut self) -> *const c_char {
        let text = self.draw_valid_text();
        // Corrupting a digit could request a map that takes seconds to build.
        let corrupt =
            self.draw.one_in(12) && !text.contains(|character: char| character.is_ascii_digit());
        let text = if corrupt { self.draw.mutate_text(&text) } else { text };
        self.log += &text;
        self.store_input(CString::new(text).unwrap().into_bytes_with_nul()).cast()
    }

    pub fn draw_output<T: 'static>(&mut self) -> *mut T {
        let mut words = vec![SENTINEL; CAPACITY * size_of::<T>() / 8 + 1];
        let pointer = words.as_mut_ptr().cast::<T>();
        self.outputs.push((TypeId::of::<T>(), words));
        self.maybe_invalidate(pointer).cast_mut()
    }

    /// Redraws the fields of a struct whose useful values the generic integers rarely hit.
    pub fn make_plausible<T: Any>(&mut self, mut value: T) -> T {
        let any: &mut dyn Any = &mut value;
        if let Some(TwRect { width, height, .. }) = any.downcast_mut() {
            [*width, *height] = [90, 90].map(|max| self.draw_small(max));
            self.exact_count = (*width as usize).saturating_mul(*height as usize).min(CAPACITY);
        } else if let Some(TwRule { birth, survive, alive, .. }) = any.downcast_mut() {
            [*birth, *survive, *alive] = [511, 511, 1].map(|max| self.draw_small(max));
        } else if let Some(TwNoise { gain, octaves, .. }) = any.downcast_mut() {
            (*gain, *octaves) = (*gain / 6.0, self.draw_small(24));
        } else if let Some(TwTerrainGrid { outside, .. }) = any.downcast_mut() {
            *outside = self.draw.pick(&[0, 1, 255, TW_OUTSIDE_NEAREST, TW_OUTSIDE_WRAP, 258]);
        }
        value
    }

    /// Usually from 0 to `max`.
    fn draw_small(&mut self, max: i64) -> u32 {
        if self.draw.one_in(24) { self.draw_value() } else { self.draw.int_between(0..=max) as u32 }
    }

    fn draw_valid_text(&mut self) -> String {
        let (draw, presets) = (&mut *self.draw, Preset::all());
        let preset = &presets[draw.int_between(0..=presets.len() as i64 - 1) as usize];
        match self.function_name {
            "tw_generator_new" | "tw_recipe_schema" => preset.name().into(),
            "tw_generator_from_json" => draw.draw_recipe(preset).to_string(),
            "tw_recipe_describe_fields" | "tw_recipe_set_value" if self.inputs.len() < 2 => {
                let is_schema = self.inputs.is_empty();
                if is_schema { preset.settings_schema().to_string() } else { "{}".into() }
            }
            "tw_rule_parse" => draw.draw_rule(),
            _ => self.pending_value.take().unwrap_or_else(|| {
                let settings = preset.settings_schema()["properties"].as_object().unwrap();
                let (key, schema) = draw.pick(&settings.iter().collect::<Vec<_>>());
                let value = draw.draw_setting(key, schema);
                self.pending_value = Some(value.as_str().map_or(value.to_string(), String::from));
                let key = key.as_str();
                draw.pick(&[key, key, key, key, "seed", "passes.0.steps", "points.1"]).into()
            }),
        }
    }

    fn store_input<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let pointer = items.as_ptr();
        self.inputs.push(Box::new(items));
        self.maybe_invalidate(pointer)
    }

    /// Occasionally returns a null or misaligned pointer instead.
    fn maybe_invalidate<T>(&mut self, pointer: *const T) -> *const T {
        match self.draw.int_between(0..=63) {
            63 => std::ptr::null(),
            62 if align_of::<T>() > 1 => pointer.wrapping_byte_add(1),
            _ => pointer,
        }
    }
}

pub trait Argument: Copy + Debug + Default + 'static {
    fn draw(host: &mut Host) -> Self;

    /// [`CAPACITY`] elements, of which the first few are random.
    fn draw_array(host: &mut Host) -> *const Self {
        let mut items = vec![Self::default(); CAPACITY];
        let random_count = 96 / size_of::<Self>();
        items[..host.draw.int_between(0..=random_count as i64) as usize]
            .fill_with(|| Self::draw(host));
        host.store_input(items)
    }
}

impl Argument for u8 {
    fn draw(host: &mut Host) -> Self {
        u32::draw(host) as u8
    }

    fn draw_array(host: &mut Host) -> *const Self {
        if !["_save", "_edits"].iter().any(|suffix| host.function_name.ends_with(suffix)) {
            return host.maybe_invalidate(ZERO_CELLS.as_ptr());
        }
        let mut bytes = SAVE.clone();
        host.exact_count = bytes.len();
        bytes.resize(CAPACITY, 0);
        host.store_input(bytes)
    }
}

impl<T: Argument, const N: usize> Argument for [T; N]
where
    Self: Default,
{
    fn draw(host: &mut Host) -> Self {
        std::array::from_fn(|_| T::draw(host))
    }
}

macro_rules! scalars {
    ($host:ident; $($scalar:ty => $value:expr,)+) => {$(
        impl Argument for $scalar {
            fn draw($host: &mut Host) -> Self {
                $value
            }
        }
    )+};
}

scalars! { host;
    u32 => match host.draw.int_between(0..=15) {
        0..=8 => host.draw.int_between(0..=3) as u32,
        9..=11 => host.draw.int_between(0..=12) as u32,
        12..=14 => host.draw.int_between(0..=260) as u32,
        _ => host.draw.pick(&[16_385, 65_535, 65_536, 1 << 20, 1 << 31, u32::MAX]),
    },
    u16 => host.draw.pick(&[0, 1, 2, 46, 999, TW_NO_TILE]),
    i8 => i32::draw(host) as i8,
    i16 => i32::draw(host) as i16,
    i32 => host.draw.draw_coordinate(),
    u64 => host.draw.draw_seed(),
    usize => match host.draw.int_between(0..=4) {
        0 | 1 => CAPACITY,
        2 | 3 => host.exact_count,
        _ => host.draw.pick(&[0, 1, 16, 47, 48, 300]),
    },
    f32 => f64::draw(host) as f32,
    f64 => match host.draw.one_in(8) {
        true => host.draw.pick(&EXTREME_FLOATS),
        false => f64::from(host.draw_small(99)) / 4.0,
    },
}
