//! The Unity package: unpacked from its tarball, compiled as Unity would, and run on Mono.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use super::Suite;
use crate::bundle::Bundle;
use crate::platform::Platform::{AndroidArm64, IosArm64, LinuxX64, Macos, WindowsX64};
use crate::platform::Target;
use crate::unity::meta::Plugin;
use crate::{native, packages, root, tools, unity};

pub const SUITE: Suite = Suite { name: "unity", test, lint, bench: Some(bench) };

const TESTS: &str = "bindings/unity/Tests~";
const ANALYZER_CONFIG: &str = "analysislevel_8_recommended.globalconfig";

/// The tests run as Unity 6. The linter compiles without these symbols, which selects the
/// code for Unity 2021.3.
const UNITY_6_SYMBOLS: &str = "-define:UNITY_5_3_OR_NEWER,UNITY_2023_1_OR_NEWER";

/// The package's assembly definitions, each after those that it references.
const ASSEMBLY_DEFINITIONS: [&str; 4] = [
    "package/Runtime/Core/Tilewright.Core.asmdef",
    "package/Runtime/Engine/Tilewright.Engine.asmdef",
    "package/Editor/Tilewright.Editor.asmdef",
    "package/Samples~/LevelsAndWorld/Tilewright.Samples.asmdef",
];

fn test(sh: &Shell) -> Result<()> {
    unity::check_current(sh)?;
    let file = Target::Host.platform()?.library_file("tilewright");
    run_program(sh, "Tests", &root().join("target/debug").join(file))
}

fn bench(sh: &Shell) -> Result<()> {
    run_program(sh, "Bench", &native::build(sh, "tilewright", Target::Host)?)
}

fn lint(sh: &Shell) -> Result<()> {
    let directories = [unity::PACKAGE, unity::SAMPLE];
    for directory in directories {
        create_dotnet_command(sh)
            .args(["format", "whitespace", directory, "--folder", "--verify-no-changes"])
            .run()?;
    }
    let analysers = find_sdk(sh)?.join("Sdks/Microsoft.NET.Sdk/analyzers");
    let analysers = analysers.display();
    let output = tools::create_scratch_directory(sh, "unity-lint")?.join("All.dll");
    Ok(create_compiler_command(sh, &directories, &[])?
        .args(["-target:library", &format!("-out:{}", output.display())])
        .arg(format!("-analyzer:{analysers}/Microsoft.CodeAnalysis.NetAnalyzers.dll"))
        .arg(format!("-analyzer:{analysers}/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"))
        .arg(format!("-analyzerconfig:{analysers}/build/config/{ANALYZER_CONFIG}"))
        .arg(format!("-analyzerconfig:{TESTS}/.editorconfig"))
        // Unity gives assemblies their versions, and serializes fields rather than properties.
        .arg("-nowarn:CA1016,CA1051")
        .run()?)
}

/// Builds and runs the program in a directory of `TESTS`.
fn run_program(sh: &Shell, program: &str, library: &Path) -> Result<()> {
    let directory = tools::create_scratch_directory(sh, "unity")?;
    // The other platforms get empty files, so that their .meta files can be checked too.
    let libraries = [WindowsX64, LinuxX64, Macos, AndroidArm64, IosArm64];
    let placeholder = directory.join("placeholder");
    sh.write_file(&placeholder, "")?;
    let host = Target::Host.platform()?;
    let libraries =
        libraries.map(|p| (p, if p == host { library.into() } else { placeholder.clone() }));
    let tarball = packages::unity::write_with(sh, &libraries, &directory)?;
    cmd!(sh, "tar -xf {tarball} -C {directory}").run()?;
    let mut tests = Bundle::default();
    tests.add_directory("", TESTS)?;
    tests.write(&directory.join("tests"))?;

    let plugin = Plugin::from_platform(host).context("Unity does not run on this platform")?;
    let plugins = directory.join("package/Plugins").join(plugin.platform);
    let include = root().join("include");
    let _directory_guard = sh.push_dir(&directory);
    let flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "tests/reference.c"];
    cmd!(sh, "cc {flags...} -I{include} -L{plugins} -ltilewright -o libreference.so").run()?;
    compile_library(sh, "UnityEngine", "tests/UnityEngine", &[])?;
    compile_library(sh, "UnityEditor", "tests/UnityEditor", &["UnityEngine"])?;
    let mut assemblies = vec!["UnityEngine".to_owned(), "UnityEditor".to_owned()];
    for path in ASSEMBLY_DEFINITIONS {
        assemblies.push(compile_assembly_definition(sh, path)?);
    }
    let references: Vec<&str> = assemblies.iter().map(String::as_str).collect();
    create_compiler_command(sh, &[&format!("tests/{program}")], &references)?
        .args(["tests/Reference.cs", UNITY_6_SYMBOLS, &format!("-out:Tilewright.{program}.exe")])
        .run()?;
    let mono = tools::get_install_directory().join("unity/bin/mono");
    let repository = root();
    Ok(cmd!(sh, "{mono} Tilewright.{program}.exe {repository}")
        .env("LD_LIBRARY_PATH", plugins)
        .run()?)
}

/// Compiles the directory of an .asmdef file with the references that Unity gives it, and returns
/// the assembly's name.
fn compile_assembly_definition(sh: &Shell, path: &str) -> Result<String> {
    let definition: Value = serde_json::from_str(&sh.read_file(path)?)?;
    let listed = definition["references"].as_array().into_iter().flatten();
    let mut references: Vec<&str> = listed.filter_map(Value::as_str).collect();
    references.extend((definition["noEngineReferences"] != true).then_some("UnityEngine"));
    references.extend((definition["includePlatforms"][0] == "Editor").then_some("UnityEditor"));
    let name = definition["name"].as_str().with_context(|| format!("{path} has no name"))?;
    let (directory, _) = path.rsplit_once('/').context("an .asmdef path has no directory")?;
    compile_library(sh, name, directory, &references)?;
    Ok(name.into())
}

fn compile_library(sh: &Shell, name: &str, directory: &str, references: &[&str]) -> Result<()> {
    // With -doc, a public member that has no documentation is an error.
    let documentation =
        directory.starts_with("package/Runtime").then(|| format!("-doc:{name}.xml"));
    Ok(create_compiler_command(sh, &[directory], references)?
        .args(["-target:library", UNITY_6_SYMBOLS, &format!("-out:{name}.dll")])
        .args(documentation)
        .run()?)
}

/// C# 9 for .NET Standard 2.1, as in Unity 2021.3.
fn create_compiler_command<'a>(
    sh: &'a Shell,
    sources: &[&str],
    references: &[&str],
) -> Result<Cmd<'a>> {
    let standard =
        get_dotnet_directory().join("packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1");
    println!("compiling {}", sources.join(" "));
    Ok(create_dotnet_command(sh)
        .quiet()
        .arg(find_sdk(sh)?.join("Roslyn/bincore/csc.dll"))
        .args(["-nologo", "-langversion:9", "-unsafe", "-optimize", "-warn:9999", "-warnaserror"])
        .arg(format!("-reference:{}/netstandard.dll", standard.display()))
        .args(references.iter().map(|name| format!("-reference:{name}.dll")))
        .args(sources.iter().map(|directory| format!("-recurse:{directory}/*.cs"))))
}

fn find_sdk(sh: &Shell) -> Result<PathBuf> {
    sh.read_dir(get_dotnet_directory().join("sdk"))?.pop().context("the .NET SDK is missing")
}

fn get_dotnet_directory() -> PathBuf {
    tools::get_install_directory().join("unity/lib/dotnet")
}

fn create_dotnet_command(sh: &Shell) -> Cmd<'_> {
    let variables =
        ["DOTNET_NOLOGO", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"];
    sh.cmd(get_dotnet_directory().join("dotnet")).envs(variables.map(|name| (name, "1")))
}
