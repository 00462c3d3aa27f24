//! Our licences, and those of the crates that a package is built from.

use super::{PROGRAMS, Package};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use testbed::{cargo, output, root};

const OURS: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];
const PREFACE: &str = "\
ps2cheat is built from Rust's own libraries, which are under MIT or Apache-2.0, and from the crates below.
Each is followed by its licence; the texts come after the list. The source of each is at
https://crates.io/crates/NAME.\n\n";

/// Puts the licences into the `folder` of `package`.
pub fn write(folder: &Path, package: Package) -> Result<()> {
    for name in OURS {
        fs::copy(root().join(name), folder.join(name))?;
    }
    let mut crates = BTreeMap::new();
    let programs = PROGRAMS.iter().map(|&(name, _)| name);
    let programs = Vec::from_iter(programs.skip(usize::from(package == Package::Web)));
    add_crates(root(), &programs, package.target(), &mut crates)?;
    // Every package carries the console's program.
    add_crates(&root().join("console"), &["ps2cheat-program"], None, &mut crates)?;

    let mut notice = String::from(PREFACE);
    let mut users_of_text = BTreeMap::<String, Vec<&str>>::new();
    for (name, found) in &crates {
        writeln!(notice, "{name}: {}", found.licence)?;
        for text in &found.texts {
            users_of_text.entry(text.clone()).or_default().push(name);
        }
    }
    for (text, users) in users_of_text {
        writeln!(notice, "\n{}\n{}\n\n{text}", "=".repeat(80), users.join(", "))?;
    }
    Ok(fs::write(folder.join("THIRD-PARTY-LICENCES.txt"), notice)?)
}

struct Crate {
    licence: String,
    texts: BTreeSet<String>,
}

/// Adds the crates from a registry that `packages` of a `workspace` are built from. Those that only run
/// during the build count too, since fonts come that way.
fn add_crates(
    workspace: &Path,
    packages: &[&str],
    target: Option<&str>,
    crates: &mut BTreeMap<String, Crate>,
) -> Result<()> {
    let mut tree = cargo();
    tree.current_dir(workspace).args([
        "tree",
        "--locked",
        "--prefix",
        "none",
        "--edges",
        "normal,build",
    ]);
    tree.args(packages.iter().flat_map(|&package| ["--package", package]));
    let tree = output(tree.args(target.iter().flat_map(|&target| ["--target", target])))?;
    let name_and_version = |line: &str| Vec::from_iter(line.split(' ').take(2)).join(" ");
    let used = BTreeSet::from_iter(tree.lines().map(name_and_version));

    let arguments = ["metadata", "--locked", "--format-version", "1"];
    let metadata: Value =
        serde_json::from_str(&output(cargo().current_dir(workspace).args(arguments))?)?;
    for found in metadata["packages"].as_array().context("cargo names no packages")? {
        let field = |name: &str| found[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if found["source"].is_null() || !used.contains(&name) {
            continue;
        }
        let folder = Path::new(field("manifest_path")).parent().context("a crate has no folder")?;
        let texts = texts_in(folder)?;
        ensure!(!texts.is_empty() || !field("license").is_empty(), "{name} has no licence");
        crates.insert(name, Crate { licence: field("license").into(), texts });
    }
    Ok(())
}

/// The licences and notices in a crate's folder, and in those directly below it, where its fonts may be.
fn texts_in(folder: &Path) -> Result<BTreeSet<String>> {
    const NAMES: [&str; 6] = ["licen", "copying", "copyright", "notice", "ofl", "ufl"];
    let mut texts = BTreeSet::new();
    for file in walkdir::WalkDir::new(folder).max_depth(2) {
        let file = file?;
        let name = file.file_name().to_string_lossy().to_lowercase();
        let is_beside_fonts = file.path().parent().is_some_and(|above| above.ends_with("fonts"));
        let is_notice = NAMES.iter().any(|part| name.contains(part))
            || is_beside_fonts && name.ends_with(".txt");
        if is_notice && file.file_type().is_file() && !name.ends_with(".rs") {
            texts.insert(String::from_utf8_lossy(&fs::read(file.path())?).trim().into());
        }
    }
    Ok(texts)
}
