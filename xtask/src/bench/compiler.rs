//! Whole `compile` and `check` commands on real lists, beside `zip -9` on the same text,
//! and exports of lists that are large in one way.

use super::drives;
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
    drives::of_real_games(&folder.join("drive"), &corpus.join("opl/widescreen-sample.zip"), 200)?;
    let corpus = format!("'{}'", corpus.canonicalize()?.display());
    for (name, input) in
        [("stock.txt", "stock.txt"), ("ten copies", "ten-times.txt"), ("all the lists", &corpus)]
    {
        if input == "stock.txt" {
            row(folder, name, "zip -9", &format!("zip -9 -q out.bin {input}"))?;
        }
        row(folder, name, "compile", &format!("{ps2cheat} compile {input} -o out.bin"))?;
        if input != "ten-times.txt" {
            row(
                folder,
                name,
                "compile --fold",
                &format!("{ps2cheat} compile {input} --fold -o out.bin"),
            )?;
        }
        row(folder, name, "check", &format!("{ps2cheat} check {input}"))?;
    }
    let for_all =
        format!("{ps2cheat} convert {corpus} --against drive --for-all widescreen --to opl -o out");
    prepared_row(
        folder,
        ["all the lists, 200 discs", "convert --for-all widescreen"],
        "rm -rf out out.bin",
        &for_all,
    )?;
    namesakes(folder, &ps2cheat)?;
    large_exports(folder, &ps2cheat)
}

/// Matching by title, where every list could be compared with every disc.
fn namesakes(folder: &Path, ps2cheat: &str) -> Result<()> {
    for count in [1000, 4000] {
        drives::of_one_title(&folder.join("namesakes"), "Harbour Run", count)?;
        let list = |number: u32| {
            format!("\"Harbour Run (USA)\"\nCheat\n2{:07X} 00000001\n", 0x30_0000 + 4 * number)
        };
        fs::write(folder.join("namesakes.txt"), (0..count).map(list).collect::<String>())?;
        let command = format!("{ps2cheat} list namesakes.txt --against namesakes");
        row(folder, &format!("{count} discs and lists of one title"), "list --against", &command)?;
    }
    Ok(())
}

/// Exports whose time would grow as the square of the list, if each part looked at all the others.
fn large_exports(folder: &Path, ps2cheat: &str) -> Result<()> {
    let list = |serial: u32, number: u32| {
        format!(
            "\"G{number} /ID SLUS-{}\"\nM\n9{:07X} 0C040000\n",
            20_000 + serial,
            0x10_0100 + 4 * number
        )
    };
    let cheat = |number: u32| format!("Cheat {number}\n2{:07X} 00000001\n", 0x30_0000 + 4 * number);
    let games = |own: u32| String::from_iter((0..3000).map(|number| list(number, 0) + &cheat(own)));
    fs::write(folder.join("old.txt"), games(1))?;
    let one_heading = list(0, 0) + "Heading\n" + &String::from_iter((0..70_000).map(cheat));
    let one_serial = (0..10_000).map(|number| list(0, number) + &cheat(number)).collect();
    let old_files = format!("{ps2cheat} convert old.txt --to opl -o out");
    for (name, text, before) in [
        ("3,000 games, over other files", games(2), old_files.as_str()),
        ("70,000 cheats under one heading", one_heading, "true"),
        ("10,000 lists of one serial", one_serial, "true"),
    ] {
        fs::write(folder.join("large.txt"), text)?;
        let command = format!("{ps2cheat} convert large.txt --to opl -o out");
        prepared_row(
            folder,
            [name, "convert --to opl"],
            &format!("rm -rf out out.bin; {before}"),
            &command,
        )?;
    }
    Ok(())
}

fn row(folder: &Path, input: &str, name: &str, command: &str) -> Result<()> {
    prepared_row(folder, [input, name], "rm -f out.bin", command)
}

/// Prints the median time of `command`, its mean CPU time, and the size of the `out.bin` it writes. The
/// shell runs `prepare` before each run.
fn prepared_row(
    folder: &Path,
    [input, name]: [&str; 2],
    prepare: &str,
    command: &str,
) -> Result<()> {
    let mut hyperfine = Command::new("hyperfine");
    hyperfine.args([
        "-N",
        "-w1",
        "-r9",
        "-i",
        &format!("--prepare=sh -c \"{prepare}\""),
        "--export-json=times.json",
    ]);
    output(hyperfine.arg(command).current_dir(folder))?;
    let times: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("times.json"))?)?;
    let time = |key: &str| times["results"][0][key].as_f64().map(|s| 1000.0 * s).context("no time");
    let size = fs::metadata(folder.join("out.bin")).map(|file| format!("{} bytes", file.len()));
    // `check` fails on these lists, as it should, and so does an export that OPL has no room for.
    let measure = format!("{prepare}; env time -q -f %M -o memory {command} || true");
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
