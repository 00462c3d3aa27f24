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
use testbed::disc::TestDisc;
use testbed::emulator::Console;
use testbed::product::optimised_ps2cheat;
use testbed::{output, programs, setup};

const RAM: usize = 32 << 20;
const PAGE: usize = 4096;
const RUNS: usize = 7;
/// scanmem's way to search integers of every width and floats at once.
const ALL_TYPES: &str = "option scan_data_type number";

pub fn run() -> Result<()> {
    for program in ["scanmem", "hyperfine", "time"] {
        setup::system_program(program, program)?;
    }
    let folder = tempfile::tempdir_in(testbed::root().join("target"))?;
    let bench = Bench { ps2cheat: optimised_ps2cheat()?, folder: folder.path() };
    println!(
        "| Memory | Command | ps2cheat | scanmem | Times faster | In CPU time | Peak memory |\n|---|---|---|---|---|---|---|"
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
        for number in [12_345, 100, 2, 1, 0] {
            let scan = format!("scanmem -p {} -c '{ALL_TYPES};{number};exit'", process::id());
            bench.row(name, &format!("search {number} first.bin"), None, Peer::Command(&scan))?;
        }
        bench.row(name, "search unknown first.bin", None, Peer::None)?;
        bench.row(name, "search 100..200 first.bin", None, Peer::None)?;
        let theirs = scanmem_narrowing(|| {
            for bytes in memory.chunks_mut(PAGE) {
                if random.f64() < changing {
                    page(&mut random, bytes);
                }
            }
        })?;
        fs::write(bench.folder.join("later.bin"), &memory)?;
        let start = Some("search unknown first.bin");
        bench.row(name, "narrow increased later.bin", start, Peer::Spent(theirs))?;
        bench.row(name, "narrow unchanged later.bin", start, Peer::None)?;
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

/// What a command is compared with.
enum Peer<'a> {
    None,
    Command(&'a str),
    /// So many milliseconds.
    Spent(f64),
}

/// Medians, in milliseconds.
#[derive(Clone, Copy)]
struct Time {
    wall: f64,
    cpu: f64,
}

struct Bench<'a> {
    ps2cheat: PathBuf,
    folder: &'a Path,
}

impl Bench<'_> {
    /// Runs `commands` in turn, several times over, so that a busy machine slows all alike.
    fn times(&self, commands: &[&str], prepare: Option<&str>) -> Result<Vec<Time>> {
        let mut samples = vec![Vec::new(); commands.len()];
        for _ in 0..RUNS {
            let mut hyperfine = Command::new("hyperfine");
            hyperfine.current_dir(self.folder).args(["-N", "-r1", "--export-json", "times.json"]);
            output(
                hyperfine
                    .args(prepare.map(|command| format!("--prepare={command}")))
                    .args(commands),
            )?;
            let report: serde_json::Value =
                serde_json::from_slice(&fs::read(self.folder.join("times.json"))?)?;
            for (index, samples) in samples.iter_mut().enumerate() {
                let seconds = |key| report["results"][index][key].as_f64().context("no time");
                let cpu = seconds("user")? + seconds("system")?;
                samples.push(Time { wall: 1000.0 * seconds("median")?, cpu: 1000.0 * cpu });
            }
        }
        let medians = |samples: Vec<Time>| {
            let median = |of: fn(&Time) -> f64| {
                let mut values = Vec::from_iter(samples.iter().map(of));
                values.sort_by(f64::total_cmp);
                values[RUNS / 2]
            };
            Time { wall: median(|time| time.wall), cpu: median(|time| time.cpu) }
        };
        Ok(samples.into_iter().map(medians).collect())
    }

    fn stat(&self, arguments: &str) -> String {
        format!("'{}' stat {arguments}", self.ps2cheat.display())
    }

    fn row(&self, memory: &str, arguments: &str, prepare: Option<&str>, peer: Peer) -> Result<()> {
        let command = self.stat(arguments);
        let prepare = prepare.map(|prepare| self.stat(prepare));
        let mut commands = vec![&*command];
        if let Peer::Command(theirs) = peer {
            commands.push(theirs);
        }
        let times = self.times(&commands, prepare.as_deref())?;
        let Time { wall, cpu } = times[0];
        let theirs = match peer {
            Peer::Spent(spent) => Some(Time { wall: spent, cpu: spent }),
            _ => times.get(1).copied(),
        };
        let measured =
            format!("{} && env time -f %M -o peak {command}", prepare.unwrap_or("true".into()));
        output(Command::new("sh").current_dir(self.folder).args(["-c", &measured]))?;
        let peak = fs::read_to_string(self.folder.join("peak"))?.trim().parse::<u32>()? >> 10;
        let peer = theirs.map_or(" | | ".into(), |theirs| {
            format!("{:.0} ms | {:.1} | {:.1}", theirs.wall, theirs.wall / wall, theirs.cpu / cpu)
        });
        let arguments = arguments.rsplit_once(' ').map_or(arguments, |(words, _)| words);
        println!("| {memory} | `{arguments}` | {wall:.0} ms | {peer} | {peak} MB |");
        Ok(())
    }

    fn live(&self) -> Result<()> {
        setup::system_program("Xvfb", "xvfb")?;
        let mut emulator =
            Console::new(programs::test_program("score")?, TestDisc::booting("score")?).start()?;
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
            println!("| running PCSX2 | `search {value}` | {} ms | | | | |", times[3]);
        }
        Ok(())
    }
}
