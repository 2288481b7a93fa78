//! Installs the tools that a suite requires on Debian, and names them on other systems.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn install(sh: &Shell, suite_name: &str) -> Result<()> {
    let script = get_script_path(suite_name);
    if !is_debian(&sh.read_file("/etc/os-release").unwrap_or_default()) {
        println!("{suite_name} requires {}", read_requirements(sh, suite_name)?);
        return Ok(());
    }
    cmd!(sh, "bash {script}").quiet().run().with_context(|| format!("{script} failed"))
}

/// The tools listed on the `# Requires:` line of the suite's script.
fn read_requirements(sh: &Shell, suite_name: &str) -> Result<String> {
    let script = get_script_path(suite_name);
    let text = sh.read_file(&script)?;
    let requirements = text.lines().find_map(|line| line.strip_prefix("# Requires: "));
    Ok(requirements.with_context(|| format!("{script} has no `# Requires:` line"))?.into())
}

fn get_script_path(suite_name: &str) -> String {
    format!(".ci/install/{suite_name}.sh")
}

/// Derivatives do not count: the scripts use Debian's own package names and mirrors.
fn is_debian(os_release: &str) -> bool {
    os_release.lines().any(|line| line == "ID=debian")
}

#[test]
fn every_suite_names_its_requirements() {
    let sh = crate::tools::create_shell().unwrap();
    for suite in super::SUITES {
        assert!(!read_requirements(&sh, suite.name).unwrap().is_empty(), "{}", suite.name);
    }
}

#[test]
fn only_debian_itself_is_detected() {
    assert!(is_debian("VERSION_ID=\"12\"\nID=debian\n"));
    assert!(!is_debian("ID=ubuntu\nID_LIKE=debian\n") && !is_debian(""));
}
