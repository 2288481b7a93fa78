//! The .meta files by which Unity knows each asset of a package.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use crate::bundle::Bundle;
use crate::platform::Platform;

/// Unity's names for the platforms of a plugin: the group, and the member.
const PLATFORMS: [(&str, &str); 7] = [
    ("Android", "Android"),
    ("Editor", "Editor"),
    ("Standalone", "Linux64"),
    ("Standalone", "OSXUniversal"),
    ("Standalone", "Win"),
    ("Standalone", "Win64"),
    ("iPhone", "iOS"),
];

/// A sheet of pixel art: sharp, uncompressed, and at its own size.
const TEXTURE: &str = "\
TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: 0
    sRGBTexture: 1
  maxTextureSize: 2048
  textureSettings:
    serializedVersion: 2
    filterMode: 0
    wrapU: 1
    wrapV: 1
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 1
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 2048
    textureFormat: -1
    textureCompression: 0
";

/// Where a binary is used.
pub struct Plugin {
    /// Unity's name for the platform.
    pub platform: &'static str,
    cpu: &'static str,
    /// The system on which the editor loads it too.
    editor: Option<&'static str>,
}

impl Plugin {
    /// `None` where Unity has no player that could load the binary.
    pub fn from_platform(platform: Platform) -> Option<Self> {
        let (platform, cpu, editor) = match platform {
            Platform::WindowsX64 => ("Win64", "x86_64", Some("Windows")),
            Platform::LinuxX64 => ("Linux64", "x86_64", Some("Linux")),
            Platform::Macos => ("OSXUniversal", "AnyCPU", Some("OSX")),
            Platform::AndroidArm64 => ("Android", "ARM64", None),
            Platform::IosArm64 => ("iOS", "ARM64", None),
            _ => return None,
        };
        Some(Self { platform, cpu, editor })
    }

    pub fn format_meta(&self, name: &str) -> String {
        let uses = |member| member == self.platform || member == "Editor" && self.editor.is_some();
        let entry = |first: &str, enabled: bool, settings: &[String]| {
            let lines: String = settings.iter().map(|line| format!("        {line}\n")).collect();
            let second = format!("      enabled: {}\n      settings:\n{lines}", u8::from(enabled));
            format!("  - first:\n      {first}\n    second:\n{second}")
        };
        let excluded =
            PLATFORMS.map(|(_, name)| format!("Exclude {name}: {}", u8::from(!uses(name))));
        let mut data = entry(": Any", false, &excluded);
        data += "  - first:\n      Any: \n    second:\n      enabled: 0\n      settings: {}\n";
        for (group, member) in PLATFORMS {
            let mut settings =
                vec![format!("CPU: {}", if uses(member) { self.cpu } else { "None" })];
            if member == "Editor" {
                settings.push("DefaultValueInitialized: true".into());
                settings.push(format!("OS: {}", self.editor.unwrap_or("AnyOS")));
            }
            data += &entry(&format!("{group}: {member}"), uses(member), &settings);
        }
        format_meta_file(
            name,
            &format!("PluginImporter:\n  serializedVersion: 2\n  platformData:\n{data}"),
        )
    }
}

/// Unity does not look into a directory whose name ends in `~`.
pub fn is_hidden(name: &str) -> bool {
    name.contains("~/")
}

/// A new .meta file for each file and directory that has none.
pub fn create_missing(bundle: &Bundle) -> BTreeMap<String, String> {
    let metas = list_assets(bundle).into_iter().map(|name| {
        let importer = |kind| format!("{kind}Importer:\n  externalObjects: {{}}\n");
        let body = match name.rsplit('.').next().unwrap_or_default() {
            _ if !bundle.files.contains_key(name) => {
                format!("folderAsset: yes\n{}", importer("Default"))
            }
            _ if name == "package.json" => importer("PackageManifest"),
            "cs" => importer("Mono") + "  serializedVersion: 2\n",
            "asmdef" => importer("AssemblyDefinition"),
            "md" | "txt" => importer("TextScript"),
            "png" => TEXTURE.into(),
            _ => importer("Default"),
        };
        (format!("{name}.meta"), format_meta_file(name, &body))
    });
    metas.filter(|(name, _)| !bundle.files.contains_key(name)).collect()
}

/// The .meta files whose assets are gone.
pub fn find_orphans(bundle: &Bundle) -> Vec<String> {
    let assets = list_assets(bundle);
    let is_orphan =
        |name: &&String| name.strip_suffix(".meta").is_some_and(|n| !assets.contains(n));
    bundle.files.keys().filter(is_orphan).cloned().collect()
}

fn list_assets(bundle: &Bundle) -> BTreeSet<&str> {
    let files = bundle.files.keys().filter(|name| !name.ends_with(".meta") && !is_hidden(name));
    let paths = files.flat_map(|name| Path::new(name).ancestors()).filter_map(Path::to_str);
    paths.filter(|name| !name.is_empty()).collect()
}

/// The GUID comes from the asset's first name. Projects refer to it, so move the .meta file with
/// an asset that is renamed.
fn format_meta_file(name: &str, body: &str) -> String {
    let guid = xxh3_128(format!("Tilewright/{name}").as_bytes());
    format!("fileFormatVersion: 2\nguid: {guid:032x}\n{body}")
}
