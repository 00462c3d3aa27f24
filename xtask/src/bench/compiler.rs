//! Whole `compile` and `check` commands on real lists, beside `zip -9` on the same text.

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use std::process::Command;
use testbed::product::optimised_ps2cheat;
use testbed::{output, setup, shared};

pub fn run() -> Result<()> {
    let Some(corpus) = shared("corpus") else { return Ok(()) };
    for program in ["zip", "hyperfine", "time"] {
        setup::system_program(program, program)?;
    }
    let folder = tempfile::tempdir_in(testbed::root().join("target"))?;
    let folder = folder.path();
    let stock = fs::read(corpus.join("cheat-device/stock.txt"))?;
    fs::write(folder.join("stock.txt"), &stock)?;
    fs::write(folder.join("ten-times.txt"), stock.repeat(10))?;
    let ps2cheat = format!("'{}'", optimised_ps2cheat()?.display());
    let peer = fs::metadata(corpus.join("cheat-device/stock.cdb"))?.len();
    println!("Cheat Device's own stock.cdb has {peer} bytes.\n");
    println!(
        "| Input | Command | Time | CPU time | Peak memory | Output |\n|---|---|---|---|---|---|"
    );
    let corpus = format!("'{}'", corpus.canonicalize()?.display());
    for (name, input) in
        [("stock.txt", "stock.txt"), ("ten copies", "ten-times.txt"), ("all the lists", &corpus)]
    {
        if input == "stock.txt" {
            row(folder, name, "zip -9", &format!("zip -9 -q out.bin {input}"))?;
        }
        row(folder, name, "compile", &format!("{ps2cheat} compile {input} -o out.bin"))?;
        row(folder, name, "check", &format!("{ps2cheat} check {input}"))?;
    }
    Ok(())
}

/// Prints the median time of `command`, its mean CPU time, and the size of the `out.bin` it writes.
fn row(folder: &Path, input: &str, name: &str, command: &str) -> Result<()> {
    let mut hyperfine = Command::new("hyperfine");
    hyperfine.args([
        "-N",
        "-w1",
        "-r9",
        "-i",
        "--prepare=rm -f out.bin",
        "--export-json=times.json",
    ]);
    output(hyperfine.arg(command).current_dir(folder))?;
    let times: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("times.json"))?)?;
    let time = |key: &str| times["results"][0][key].as_f64().map(|s| 1000.0 * s).context("no time");
    let size = fs::metadata(folder.join("out.bin")).map(|file| format!("{} bytes", file.len()));
    // `check` fails on these lists, as it should.
    let measure = format!("rm -f out.bin; env time -q -f %M -o memory {command} || true");
    output(Command::new("sh").args(["-c", &measure]).current_dir(folder))?;
    let memory = fs::read_to_string(folder.join("memory"))?.trim().parse::<u32>()? >> 10;
    let wall = time("median")?;
    let cpu = time("user")? + time("system")?;
    println!(
        "| {input} | `{name}` | {wall:.0} ms | {cpu:.0} ms | {memory} MB | {} |",
        size.unwrap_or_default()
    );
    Ok(())
}
