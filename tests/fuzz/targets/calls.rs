//! Any sequence of C calls, with any arguments, gives results, or errors that change no output.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this calls the C API")]

use std::any::TypeId;
use std::ffi::CStr;

use arbitrary::Unstructured;
use tilewright::capi::*;

use super::arguments::{Argument, Host};
use super::draw::Draw;

type Call = fn(&mut Host) -> TwStatus;

/// Each argument names the method of [`Host`] that draws it.
macro_rules! functions {
    ($($name:ident($($method:ident($($input:expr)?)),*))+) => {
        #[allow(unused_unsafe, unused_variables, reason = "some take no pointers, or nothing")]
        const FUNCTIONS: &[(&str, Call)] = &[$(
            (stringify!($name), |host| unsafe {
                $name($({
                    let argument = host.$method($($input)?);
                    host.log_argument(argument)
                }),*)
            }),
        )+];
    };
}

macro_rules! handles {
    ($($handle:ident $destructor:ident)+) => {
        const HANDLE_TYPES: &[TypeId] = &[$(TypeId::of::<$handle>()),+];

        /// Frees the object with this id, whatever its type.
        fn free_object(id: u32) {
            $($destructor($handle { id });)+
        }

        $(impl Argument for $handle {
            fn draw(host: &mut Host) -> Self {
                Self { id: host.draw_id::<Self>() }
            }
        })+
    };
}

macro_rules! structs {
    ($($name:ident { $($field:ident: $method:ident($($input:expr)?)),+ })+) => {$(
        impl Argument for $name {
            fn draw(host: &mut Host) -> Self {
                let value = Self { $($field: host.$method($($input)?)),+ };
                host.make_plausible(value)
            }
        }
    )+};
}

include!("generated/api.rs");

/// The endings of the functions that create objects for the others to use.
const CONSTRUCTOR_SUFFIXES: [&str; 6] =
    ["_new", "_from_json", "_from_order", "_build", "_open", "_job_prefetch"];

pub fn fuzz_call_sequence(draw: &mut Unstructured) {
    let is_constructor = |name: &str| CONSTRUCTOR_SUFFIXES.iter().any(|end| name.ends_with(end));
    let constructors = Vec::from_iter(FUNCTIONS.iter().copied().filter(|it| is_constructor(it.0)));
    let mut host = Host::new(draw);
    for _ in 0..200 {
        if host.draw.is_empty() {
            break;
        }
        let candidates = if host.draw.one_in(4) { &constructors } else { FUNCTIONS };
        let (name, function) = host.draw.pick(candidates);
        check_call(&mut host, name, function);
    }
    host.ids.values().flatten().copied().for_each(free_object);
    assert_eq!(tw_jobs_stop(), TW_OK);
}

fn check_call(host: &mut Host, name: &'static str, function: Call) {
    host.begin_call(name);
    let status = function(host);
    let message = unsafe { CStr::from_ptr(tw_last_error()) }.to_str().unwrap();
    let context = format!("{name}({}) returned {status}: {message}", host.log);
    assert!(host.wrote_within_bounds(), "wrote past a buffer: {context}");
    if status != TW_OK {
        assert!((TW_ERROR_CANCELLED..0).contains(&status) && !message.is_empty(), "{context}");
        return assert!(host.outputs_are_untouched(), "wrote an output: {context}");
    }
    for (type_id, words) in host.outputs.iter().filter(|it| HANDLE_TYPES.contains(&it.0)) {
        host.ids.entry(*type_id).or_default().push(words[0] as u32);
    }
}
