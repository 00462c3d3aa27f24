//! Whole `stat` commands on 32 MB, beside scanmem on the same bytes.
//!
//! scanmem reads a process, so this one holds the bytes. That needs root, or a `ptrace_scope` of 0.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::Instant;
use testbed::disc::Disc;
use testbed::emulator::Console;
use testbed::product::optimised_ps2cheat;
use testbed::{output, programs, setup};

const RAM: usize = 32 << 20;
const PAGE: usize = 4096;
/// scanmem's way to search integers of every width and floats at once.
const ALL_TYPES: &str = "option scan_data_type number";

pub fn run() -> Result<()> {
    for program in ["scanmem", "hyperfine", "time"] {
        setup::system_program(program, program)?;
    }
    let folder = tempfile::tempdir_in(testbed::root().join("target"))?;
    let bench = Bench { ps2cheat: optimised_ps2cheat()?, folder: folder.path() };
    println!(
        "| Memory | Command | ps2cheat | scanmem | Times faster | Peak memory |\n|---|---|---|---|---|---|"
    );
    let mut random = Rng::with_seed(1);
    let mut memory = vec![0; RAM];
    let games: fn(&mut Rng, &mut [u8]) = game_page;
    for (name, page, changing) in
        [("game-like", games, 0.1), ("random", |r, page| r.fill(page), 1.0)]
    {
        for bytes in memory.chunks_mut(PAGE) {
            page(&mut random, bytes);
        }
        memory[0x12_3454..][..4].copy_from_slice(&12_345u32.to_le_bytes());
        fs::write(bench.folder.join("first.bin"), &memory)?;
        for number in [12_345, 100, 1] {
            let scan = format!("scanmem -p {} -c '{ALL_TYPES};{number};exit'", process::id());
            let theirs = bench.time(&scan, None)?;
            bench.row(name, &format!("search {number} first.bin"), None, Some(theirs))?;
        }
        bench.row(name, "search unknown first.bin", None, None)?;
        let theirs = scanmem_narrowing(|| {
            for bytes in memory.chunks_mut(PAGE) {
                if random.f64() < changing {
                    page(&mut random, bytes);
                }
            }
        })?;
        fs::write(bench.folder.join("later.bin"), &memory)?;
        let start = Some("search unknown first.bin");
        bench.row(name, "narrow increased later.bin", start, Some(theirs))?;
        bench.row(name, "narrow unchanged later.bin", start, None)?;
    }
    bench.live()
}

/// Zeros, small integers, floats, pointers or packed data.
fn game_page(random: &mut Rng, page: &mut [u8]) {
    let sort = random.u8(..8);
    for word in page.as_chunks_mut().0 {
        *word = u32::to_le_bytes(match sort {
            0 | 1 => 0,
            2 | 3 => random.u32(..) >> random.u32(16..32),
            4 => (random.f32() * 2000.0 - 1000.0).to_bits(),
            5 => random.u32(0x10_0000..0x200_0000) & !3,
            _ => random.u32(..),
        });
    }
}

/// The user time, in milliseconds, of scanmem's "increased" after a snapshot and a `change`.
fn scanmem_narrowing(change: impl FnOnce()) -> Result<f64> {
    let mut command = Command::new("scanmem");
    command.args(["-p", &process::id().to_string()]).stdin(Stdio::piped());
    let mut scanmem = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut input = scanmem.stdin.take().context("no pipe")?;
    let mut lines = BufReader::new(scanmem.stdout.take().context("no pipe")?).lines();
    let mut user_time_after = |commands: &str| -> Result<f64> {
        writeln!(input, "{commands}\nshell echo finished")?;
        let is_done = |line: String| line.ends_with("finished") && !line.contains("echo");
        ensure!(lines.by_ref().map_while(Result::ok).any(is_done), "scanmem has ended");
        let status = fs::read_to_string(format!("/proc/{}/stat", scanmem.id()))?;
        Ok(10.0 * status.split(' ').nth(13).context("no user time")?.parse::<f64>()?)
    };
    let before = user_time_after("snapshot")?;
    change();
    let spent = user_time_after(">")? - before;
    drop(input);
    scanmem.wait()?;
    ensure!(spent > 0.0, "scanmem could not read this process; run the benchmark as root");
    Ok(spent)
}

struct Bench<'a> {
    ps2cheat: PathBuf,
    folder: &'a Path,
}

impl Bench<'_> {
    /// The median wall time of `command`, in milliseconds.
    fn time(&self, command: &str, prepare: Option<String>) -> Result<f64> {
        let mut hyperfine = Command::new("hyperfine");
        hyperfine.current_dir(self.folder).args([
            "-N",
            "-w1",
            "-r7",
            "--export-json",
            "times.json",
        ]);
        output(hyperfine.args(prepare.map(|command| format!("--prepare={command}"))).arg(command))?;
        let times: serde_json::Value =
            serde_json::from_slice(&fs::read(self.folder.join("times.json"))?)?;
        Ok(1000.0 * times["results"][0]["median"].as_f64().context("no median")?)
    }

    fn stat(&self, arguments: &str) -> String {
        format!("'{}' stat {arguments}", self.ps2cheat.display())
    }

    fn row(
        &self,
        memory: &str,
        arguments: &str,
        prepare: Option<&str>,
        theirs: Option<f64>,
    ) -> Result<()> {
        let command = self.stat(arguments);
        let prepare = prepare.map(|prepare| self.stat(prepare));
        let ours = self.time(&command, prepare.clone())?;
        let measured =
            format!("{} && env time -f %M -o peak {command}", prepare.unwrap_or("true".into()));
        output(Command::new("sh").current_dir(self.folder).args(["-c", &measured]))?;
        let peak = fs::read_to_string(self.folder.join("peak"))?.trim().parse::<u32>()? >> 10;
        let peer =
            theirs.map_or(" | ".into(), |theirs| format!("{theirs:.0} ms | {:.1}", theirs / ours));
        let arguments = arguments.rsplit_once(' ').map_or(arguments, |(words, _)| words);
        println!("| {memory} | `{arguments}` | {ours:.0} ms | {peer} | {peak} MB |");
        Ok(())
    }

    fn live(&self) -> Result<()> {
        setup::system_program("Xvfb", "xvfb")?;
        let mut emulator =
            Console::new(programs::test_program("score")?, Disc::booting("score")?).start()?;
        emulator.wait_for_game()?;
        emulator.release_pine();
        for value in ["100", "unknown"] {
            let mut command = Command::new(&self.ps2cheat);
            command.current_dir(self.folder).env("XDG_RUNTIME_DIR", emulator.folder());
            command.args(["stat", "search", value, "--pcsx2"]);
            let mut once = || {
                let start = Instant::now();
                output(&mut command).map(|_| start.elapsed().as_millis())
            };
            let mut times = (0..7).map(|_| once()).collect::<Result<Vec<_>>>()?;
            times.sort_unstable();
            println!("| running PCSX2 | `search {value}` | {} ms | | | |", times[3]);
        }
        Ok(())
    }
}
