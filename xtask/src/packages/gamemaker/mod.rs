//! The GameMaker package, and the sample project with that package imported.

mod extension;
mod yy;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::Shell;

use crate::bundle::Bundle;
use crate::codegen::gamemaker::SCRIPT_DIRECTORY;
use crate::platform::{Platform, Target};
use crate::{VERSION, native, notices};
use extension::Proxy;

pub const CRATE: &str = "tilewright-gamemaker";
const PACKAGE_ID: &str = "tilewright";
const SAMPLE_PROJECT: &str = "TilewrightSample.yyp";

pub fn write(sh: &Shell, targets: &[Target], directory: &Path) -> Result<Vec<PathBuf>> {
    let mut binaries = Vec::new();
    for &target in targets {
        let platform = target.platform()?;
        if Proxy::from_platform(platform).is_some() {
            binaries.push((platform, native::build(sh, CRATE, target)?));
        }
    }
    if binaries.is_empty() {
        return Ok(Vec::new());
    }
    let library = Library::collect_assets(sh, &binaries)?;
    let paths =
        ["tilewright.yymps", "tilewright-gamemaker-sample.zip"].map(|it| directory.join(it));
    library.build_package().write(&paths[0])?;
    library.build_sample()?.write(&paths[1])?;
    Ok(paths.into())
}

/// The extension and the scripts, laid out as in a project.
#[derive(Default)]
pub struct Library {
    bundle: Bundle,
    assets: Vec<Value>,
}

impl Library {
    pub fn collect_assets(sh: &Shell, binaries: &[(Platform, PathBuf)]) -> Result<Self> {
        let mut library = Self::default();
        library.add_extension(sh, binaries)?;
        let generated = sh.read_dir(format!("{SCRIPT_DIRECTORY}/generated"))?;
        for path in
            sh.read_dir(SCRIPT_DIRECTORY)?.into_iter().filter(|it| it.is_file()).chain(generated)
        {
            let name = path.file_stem().context("a script needs a name")?.to_string_lossy();
            let directory = library.add_asset("scripts", &name, &yy::describe_script(&name));
            library.bundle.add_file(format!("{directory}{name}.gml"), &path)?;
        }
        Ok(library)
    }

    fn add_extension(&mut self, sh: &Shell, binaries: &[(Platform, PathBuf)]) -> Result<()> {
        let proxies =
            binaries.iter().filter_map(|(it, path)| Some((Proxy::from_platform(*it)?, path)));
        let description = extension::describe(&proxies.clone().map(|it| it.0).collect::<Vec<_>>())?;
        let directory = self.add_asset("extensions", extension::NAME, &description);
        self.bundle.add(format!("{directory}{}", extension::PLACEHOLDER), "");
        for (proxy, path) in proxies {
            self.bundle.add_file(format!("{directory}{}", proxy.file_name), path)?;
        }
        notices::add(sh, &mut self.bundle, &directory, CRATE)
    }

    /// Returns the directory for the asset's other files.
    fn add_asset(&mut self, kind: &str, name: &str, description: &Value) -> String {
        let directory = format!("{kind}/{name}/");
        let path = format!("{directory}{name}.yy");
        self.bundle.add(&path, yy::format_file(description));
        self.assets.push(json!({ "name": name, "path": path }));
        directory
    }

    /// The contents of the `.yymps`.
    pub fn build_package(&self) -> Bundle {
        let mut package = Bundle { files: self.bundle.files.clone() };
        let project = yy::describe_package_project(PACKAGE_ID, &self.assets);
        package.add(format!("{PACKAGE_ID}.yyp"), yy::format_file(&project));

        let mut ordered = self.assets.clone();
        (1..).zip(&mut ordered).for_each(|(order, asset)| asset["order"] = json!(order));
        let order = json!({ "FolderOrderSettings": [], "ResourceOrderSettings": ordered });
        package.add(format!("{PACKAGE_ID}.resource_order"), yy::format_file(&order));

        let metadata = json!({
            "package_id": PACKAGE_ID,
            "display_name": extension::NAME,
            "version": VERSION,
            "package_type": "asset",
            "ide_version": yy::IDE_VERSION,
        });
        package.add("metadata.json", format!("{metadata:#}"));
        package.add("yymanifest.xml", format_manifest(&package));
        package
    }

    /// The sample project, ready to run.
    pub fn build_sample(&self) -> Result<Bundle> {
        let mut sample = Bundle::default();
        sample.add_directory("", "samples/gamemaker")?;
        sample.files.extend(self.bundle.files.clone());
        let project = sample.files.get(SAMPLE_PROJECT).context("the sample has no project file")?;
        sample.add(SAMPLE_PROJECT, yy::import_assets(str::from_utf8(project)?, &self.assets)?);
        Ok(sample)
    }
}

fn format_manifest(package: &Bundle) -> String {
    let entry = |(name, contents): (&String, &Vec<u8>)| {
        format!("\t<file md5=\"{:X}\">{}</file>\n", md5::compute(contents), name.replace('/', "\\"))
    };
    let entries: String = package.files.iter().map(entry).collect();
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<files>\n{entries}</files>")
}
