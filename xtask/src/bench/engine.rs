//! The cost of a pass, against Cheat Device's engine on the same selections.

use anyhow::{Context, Result};
use ps2cheat_abi::CYCLES_PER_SECOND;
use ps2cheat_engine::{Conditions, Line, Memory, Plan, Selected, Width, check, plan};
use serde_json::Value;
use std::collections::BTreeMap;
use testbed::disc::TestDisc;
use testbed::emulator::{Console, Cpu};
use testbed::product::build_text;
use testbed::rig::{CallCycles, Cycles, LARGE_BASE, Rig, as_list, large_selection, lines, words};

pub fn run() -> Result<()> {
    let mut rig =
        Rig::start_with(Cpu::Recompiler, std::env::var_os("PS2CHEAT_IN_GAME_MENU").is_some())?;
    if let Some(file) = testbed::shared("data/engine-baseline.json") {
        compare(&mut rig, &serde_json::from_slice::<Vec<_>>(&std::fs::read(file)?)?)?;
    }
    plain_writes(&mut rig)?;
    let [steady, first, one, all, ..] = time(&mut rig, plan(&large_selection(10_000))?, &[])?;
    println!("10,000 lines: steady {steady}, first {first}, one changed {one}, all {all}");
    let CallCycles { alarm_call, beside_vblank, .. } = rig.time_calls(&plan(&[])?)?;
    println!(
        "An alarm's call: {alarm_call}. A frame's calls beside a vblank interrupt: {beside_vblank}"
    );
    drop(rig);
    planning()
}

/// The menu's work for a press that completes a selection of 10,000 lines, planning included.
fn planning() -> Result<()> {
    let list = format!("\"Large /ID TEST_000.01\"\n{}", as_list(&large_selection(10_000)));
    let mut emulator = Console::new(build_text(&list)?, TestDisc::booting("game")?).start()?;
    emulator.open_game("Large")?;
    emulator.switch_all()?;
    emulator.choose("Cheat 0")?;
    emulator.choose("Cheat 0")?;
    emulator.wait_for_menu()?;
    let seconds = f64::from(emulator.costs()?.slowest_since) / f64::from(CYCLES_PER_SECOND);
    println!("Planning them on the console: {seconds:.3} s");
    Ok(())
}

/// Random stores of every width, for which Cheat Device's cost is known exactly.
fn plain_writes(rig: &mut Rig) -> Result<()> {
    println!("\nThe same for plain writes at random places:");
    let mut rng = fastrand::Rng::with_seed(1);
    for count in [10, 25, 50, 120, 249] {
        let mut line = || {
            let width = Width::numbered(rng.u32(..4));
            let address = (LARGE_BASE + rng.u32(..1 << 20)) & !(width.bytes() - 1);
            let value = rng.u32(1..1_000_000) & width.mask();
            Selected::from(vec![Line::new((width as u32) << 28 | address, value)])
        };
        let cheats: Vec<_> = (0..count).map(|_| line()).collect();
        let peer = f64::from(126 + 23 * count);
        let columns =
            time(rig, plan(&cheats)?, &[])?.map(|ours| format!("{:5.2}", peer / f64::from(ours)));
        println!("{count:>5}  {}", columns.join("         "));
    }
    Ok(())
}

fn compare(rig: &mut Rig, selections: &[Value]) -> Result<()> {
    let mut by_size: BTreeMap<_, Vec<_>> = BTreeMap::new();
    println!("lines  Cheat Device  steady   first  one changed  all changed  polling  by timer");
    for selection in selections {
        let cheats = selection["cheats"].as_array().context("a selection has no cheats")?;
        let all: Vec<_> = cheats.iter().map(lines).collect::<Result<_>>()?;
        let usable = all.iter().filter(|lines| check(lines, |_| {}).is_ok());
        let usable: Vec<Selected> = usable.cloned().map(Into::into).collect();
        let ours = time(rig, plan(&usable)?, &words(&selection["before"])?)?;
        let peer = selection["cheat_device_count"].as_f64().context("a selection has no cost")?;
        let size = selection["size"].as_str().context("a selection has no size")?;
        let advantages = ours.map(|ours| peer / f64::from(ours));
        let [steady, first, one, every, polling, by_timer] = ours;
        print!(
            "{size:>5} {peer:13} {steady:7} {first:7} {one:12} {every:12} {polling:8} {by_timer:9}"
        );
        match all.len() - usable.len() {
            0 => println!(),
            unusable => println!("  without {unusable} unusable cheats"),
        }
        by_size.entry((size.parse().unwrap_or(u32::MAX), size)).or_default().push(advantages);
    }
    println!("\nCheat Device's cost over ours, as median (least):");
    for ((_, size), rows) in by_size {
        let columns = [0, 1, 2, 3, 4, 5].map(|column| {
            let mut sorted: Vec<_> = rows.iter().map(|row| row[column]).collect();
            sorted.sort_by(f64::total_cmp);
            let median = (sorted[sorted.len() / 2] + sorted[(sorted.len() - 1) / 2]) / 2.0;
            format!("{median:5.2} ({:.2})", sorted[0])
        });
        println!("{size:>5}  {}", columns.join("  "));
    }
    Ok(())
}

/// Times `plan` on memory that is blank but for `before`, and leaves it blank. The passes are a steady
/// one, the first, those after the game has changed one value and all, and a steady one in a game that polls,
/// with system calls and without.
fn time(rig: &mut Rig, mut plan: Plan, before: &[[u32; 2]]) -> Result<[u32; 6]> {
    rig.load(&plan)?;
    let start: BTreeMap<_, _> = before.iter().map(|&[address, word]| (address, word)).collect();
    // A store of zero shows only on memory that is not blank.
    let [blank, full] = [0, u32::MAX].map(|unlisted| {
        let mut ram = Sparse { words: start.clone(), unlisted, stored: BTreeMap::new() };
        plan.runner().rewind();
        plan.runner().pass(&mut ram, &Conditions::default());
        ram.stored
    });
    let changes: Vec<_> = (full.into_iter().chain(blank).collect::<BTreeMap<_, _>>().into_iter())
        .map(|(address, word)| [address, !word])
        .collect();
    rig.0.write(before)?;
    let Cycles { first, steady, changed: all } = rig.time(&changes)?;
    let one = rig.time(&changes[changes.len() / 2..][..1])?.changed;
    rig.0.write(&changes.iter().map(|&[address, _]| [address, 0]).collect::<Vec<_>>())?;
    rig.0.write(before)?;
    plan.runner().rewind();
    let CallCycles { polling, by_timer, .. } = rig.time_calls(&plan)?;
    let dirty = changes.iter().chain(before).map(|&[address, _]| [address, 0]);
    rig.0.write(&dirty.collect::<Vec<_>>())?;
    Ok([steady, first, one, all, polling, by_timer])
}

/// Memory that notes the bits stored in each word.
struct Sparse {
    words: BTreeMap<u32, u32>,
    unlisted: u32,
    stored: BTreeMap<u32, u32>,
}

impl Memory for Sparse {
    fn load(&mut self, address: u32, width: Width) -> u32 {
        let word = self.words.get(&(address & !3)).unwrap_or(&self.unlisted);
        word >> (8 * (address & 3)) & width.mask()
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        let flips = ((self.load(address, width) ^ value) & width.mask()) << (8 * (address & 3));
        let word = self.words.entry(address & !3).or_insert(self.unlisted);
        *word ^= flips;
        self.stored.insert(address & !3, *word);
    }
}
