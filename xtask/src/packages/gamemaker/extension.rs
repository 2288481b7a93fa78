//! The extension's `.yy`, whose functions and macros come from the model of the C API.

use anyhow::Result;
use serde_json::{Value, json};

use super::yy::{self, create_record};
use crate::VERSION;
use crate::codegen::gamemaker::{Export, STATUS_SCALE, list_exports};
use crate::codegen::model::Api;
use crate::platform::Platform;

pub const NAME: &str = "Tilewright";
/// The empty file on which the functions are declared. Each platform's binary is its proxy.
pub const PLACEHOLDER: &str = "Tilewright.ext";

const STRING: u8 = 1;
const DOUBLE: u8 = 2;
/// The kind of a placeholder file, and of its functions.
const GENERIC: u8 = 4;

const EMPTY_STRING_KEYS: &str = "\
    androidactivityinject androidclassname androidcodeinjection androidinject androidmanifestinject \
    androidsourcedir author classname description gradleinject helpfile HTML5CodeInjection installdir \
    iosCocoaPodDependencies iosCocoaPods ioscodeinjection iosdelegatename iosplistinject \
    maccompilerflags maclinkerflags macsourcedir packageId productId sourcedir tvosclassname \
    tvosCocoaPodDependencies tvosCocoaPods tvoscodeinjection tvosdelegatename tvosmaccompilerflags \
    tvosmaclinkerflags tvosplistinject";
const EMPTY_ARRAY_KEYS: &str = "\
    androidPermissions IncludedResources iosSystemFrameworkEntries iosThirdPartyFrameworkEntries \
    options tvosSystemFrameworkEntries tvosThirdPartyFrameworkEntries";

/// A platform's binary.
#[derive(Clone, Copy)]
pub struct Proxy {
    /// GameMaker picks a binary by its name.
    pub file_name: &'static str,
    /// The platform's bit in `copyToTargets`.
    target_bit: u8,
}

impl Proxy {
    pub fn from_platform(platform: Platform) -> Option<Self> {
        match platform {
            Platform::Macos => Some(Self { file_name: "libTilewright.dylib", target_bit: 1 }),
            Platform::WindowsX64 => Some(Self { file_name: "Tilewright_x64.dll", target_bit: 6 }),
            Platform::LinuxX64 => Some(Self { file_name: "Tilewright.so", target_bit: 7 }),
            _ => None,
        }
    }
}

pub fn describe(proxies: &[Proxy]) -> Result<Value> {
    let api = Api::load()?;
    let target_mask = proxies.iter().fold(0_u32, |mask, proxy| mask | 1 << proxy.target_bit);
    let describe_proxy = |it: &Proxy| {
        create_record("GMProxyFile", "", it.file_name, json!({ "TargetMask": it.target_bit }))
    };
    let file = json!({
        "constants": describe_constants(&api),
        "copyToTargets": target_mask,
        "filename": PLACEHOLDER,
        "final": "__tw_native_jobs_stop",
        "functions": list_exports(&api)?.iter().map(describe_function).collect::<Value>(),
        "init": "",
        "kind": GENERIC,
        "origname": "",
        "ProxyFiles": proxies.iter().map(describe_proxy).collect::<Value>(),
        "uncompress": false,
        "usesRunnerInterface": false,
    });
    let mut fields = json!({
        "androidProps": false, "html5Props": false, "iosProps": false, "tvosProps": false,
        "copyToTargets": target_mask,
        "exportToGame": true,
        "extensionVersion": VERSION,
        "files": [create_record("GMExtensionFile", "v1", PLACEHOLDER, file)],
        "hasConvertedCodeInjection": true,
        "license": env!("CARGO_PKG_LICENSE"),
        "optionsFile": "options.json",
        "parent": yy::get_parent_folder(),
        "supportedTargets": -1,
    });
    for (keys, empty) in [(EMPTY_STRING_KEYS, json!("")), (EMPTY_ARRAY_KEYS, json!([]))] {
        keys.split_whitespace().for_each(|key| fields[key] = empty.clone());
    }
    Ok(create_record("GMExtension", "", NAME, fields))
}

fn describe_constants(api: &Api) -> Vec<Value> {
    let constants = api.constants.iter().map(|it| (&*it.name, it.value.to_string()));
    let describe = |(name, value)| {
        create_record("GMExtensionConstant", "", name, json!({ "hidden": false, "value": value }))
    };
    constants.chain([("__TW_STATUS_SCALE", STATUS_SCALE.to_string())]).map(describe).collect()
}

fn describe_function(export: &Export) -> Value {
    let get_type = |is_pointer| if is_pointer { STRING } else { DOUBLE };
    let (name, arguments) = (format!("__tw_native_{}", export.name), &export.native_arguments);
    let argument_names: Vec<_> = arguments.iter().map(|it| &*it.name).collect();
    // Without JSDoc, Feather would object to an address that is passed as a string.
    let mut documentation = String::new();
    for argument in arguments {
        let types = if argument.is_pointer { "String|Pointer" } else { "Real" };
        documentation += &format!("/// @param {{{types}}} {}\n", argument.name);
    }
    let return_type = if export.output.is_json() { "String" } else { "Real" };
    let fields = json!({
        "argCount": arguments.len(),
        "args": arguments.iter().map(|it| get_type(it.is_pointer)).collect::<Value>(),
        "documentation": format!("{documentation}/// @returns {{{return_type}}}"),
        "externalName": format!("twgm_{}", export.name),
        "help": format!("{name}({})", argument_names.join(", ")),
        // GML checkers do not know hidden functions, so only the underscores mark these as private.
        "hidden": false,
        "kind": GENERIC,
        "returnType": get_type(export.output.is_json()),
    });
    create_record("GMExtensionFunction", "", &name, fields)
}
