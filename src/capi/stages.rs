//! Build stages
//!
//! With the "stages" setting, a build records the cells after each of its steps, for debugging and
//! for previews.

use libc::{c_char, size_t};

use super::boundary::{check_output, write_output_text};
use super::map::TwMap;
use super::status::{TwStatus, catch_errors};
use crate::base::error::{Result, error};
use crate::map::{Map, Stage};

fn get_stage(map: &Map, index: u32) -> Result<&Stage> {
    let count = map.stages().len();
    let missing = || error!(Argument, "`index` is {index}, but the map has {count} stages");
    map.stages().get(index as usize).ok_or_else(missing)
}

/// Gets the number of stages that a build recorded.
///
/// - `out`: the number, which is 0 unless the "stages" setting was true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_stage_count(map: TwMap, out: *mut u32) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| Ok(map.stages().len() as u32)) }
}

/// Creates a map of the cells as they were after a stage.
///
/// - `index`: less than tw_map_stage_count().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_stage(map: TwMap, index: u32, out: *mut TwMap) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwMap::new(map.read(|map| map.at_stage(get_stage(map, index)?))?));
        Ok(())
    })
}

/// Writes a stage's name.
///
/// - `index`: less than tw_map_stage_count().
/// - `text`: a short name, such as "fill".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_stage_name(
    map: TwMap,
    index: u32,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        map.read(|map| unsafe {
            write_output_text(&get_stage(map, index)?.name, text, count, total)
        })
    })
}

/// Writes a stage's description.
///
/// - `index`: less than tw_map_stage_count().
/// - `text`: one line on what the stage does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_stage_help(
    map: TwMap,
    index: u32,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        map.read(|map| unsafe {
            write_output_text(&get_stage(map, index)?.help, text, count, total)
        })
    })
}
