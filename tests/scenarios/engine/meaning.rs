//! The same codes leave the same memory on a PC, on the console and in other engines.

use super::random::{Dice, WINDOW};
use anyhow::{Context, Result};
use fastrand::Rng;
use ps2cheat_disc::GameProgram;
use ps2cheat_engine::{Conditions, Line, Memory, Plan, RAM_SIZE, RamImage, Selected, Width, plan};
use std::collections::BTreeMap;
use testbed::emulator::{Console, Cpu};
use testbed::mailbox::rig::PASSES;
use testbed::programs::test_program;
use testbed::rig::{Rig, lines, words};

const BASE: u32 = 0x40_0000;

/// Main memory on the PC.
pub struct Pc(Vec<u8>);

impl Pc {
    pub fn new() -> Self {
        Self(vec![0; RAM_SIZE as usize])
    }

    fn ram(&mut self) -> RamImage<'_> {
        RamImage::new(&mut self.0).unwrap()
    }

    pub fn write(&mut self, words: &[[u32; 2]]) {
        for &[address, word] in words.iter() {
            self.ram().store(address, Width::Word, word);
        }
    }

    pub fn read_words(&mut self, start: u32, count: u32) -> Vec<u32> {
        (0..count).map(|index| self.ram().load(start + 4 * index, Width::Word)).collect()
    }

    pub fn run(&mut self, plan: &mut Plan, passes: u32) {
        for _ in 0..passes {
            _ = plan.runner().pass(&mut self.ram(), &Conditions::default());
        }
    }
}

fn nonzero(words: Vec<u32>) -> BTreeMap<u32, u32> {
    (BASE..).step_by(4).zip(words).filter(|&(_, word)| word != 0).collect()
}

#[test]
fn every_vector_from_cheat_devices_engine_passes_on_the_pc_and_the_console() -> Result<()> {
    const WORDS: u32 = 0x1_0000 / 4;
    let Some(file) = testbed::shared("data/engine-vectors.json") else { return Ok(()) };
    let vectors: Vec<serde_json::Value> = serde_json::from_slice(&std::fs::read(file)?)?;
    let mut rig = Rig::start(Cpu::Recompiler)?;
    let mut pc = Pc::new();
    assert!(!vectors.is_empty());
    for vector in vectors {
        let name = &vector["name"];
        let mut plan = plan(&[lines(&vector["lines"])?.into()]).context(name.clone())?;
        let passes = vector["frames"].as_u64().context("there are no frames")? as u32;
        let before = words(&vector["before"])?;
        let after = words(&vector["after"])?;
        rig.load(&plan)?;
        rig.0.write(&before)?;
        rig.run(passes)?;
        pc.write(&before);
        pc.run(&mut plan, passes);

        let expected: BTreeMap<_, _> =
            after.iter().filter(|w| w[1] != 0).map(|&w| w.into()).collect();
        assert_eq!(nonzero(pc.read_words(BASE, WORDS)), expected, "{name} on the PC");
        assert_eq!(nonzero(rig.0.read_words(BASE, WORDS)?), expected, "{name} on the console");
        let blank: Vec<_> = after.iter().map(|&[address, _]| [address, 0]).collect();
        pc.write(&blank);
        rig.0.write(&blank)?;
    }
    Ok(())
}

/// The resident engine skips work while memory stays the same, so the game changes single words
/// after both short and long quiet spells.
fn random_plans_agree(cpu: Cpu, seeds: u64) -> Result<()> {
    /// PCSX2 puts only some of memory behind its data cache.
    const CACHED: u32 = 0x30_0000;
    let mut rig = Rig::start(cpu)?;
    let mut pc = Pc::new();
    for seed in 0..seeds {
        let mut dice = Dice { rng: Rng::with_seed(seed), base: CACHED, portable: false };
        let cheats: Vec<Selected> = (0..1 + seed % 3).map(|_| dice.cheat().into()).collect();
        let mut plan = plan(&cheats)?;
        rig.load(&plan)?;
        for round in 0..6 {
            let mut changes = dice.memory();
            changes.retain(|_| round == 0 || dice.rng.u8(..8) == 0);
            let passes = [7, 1, 6][round % 3];
            rig.0.write(&changes)?;
            rig.run(passes)?;
            pc.write(&changes);
            pc.run(&mut plan, passes);
            let expected = pc.read_words(CACHED, WINDOW / 4);
            assert_eq!(rig.0.read_words(CACHED, WINDOW / 4)?, expected, "seed {seed}, {round}");
        }
    }
    Ok(())
}

#[test]
fn random_plans_leave_the_same_memory_as_on_the_pc() -> Result<()> {
    random_plans_agree(Cpu::Recompiler, 100)
}

#[test]
fn so_they_do_behind_a_data_cache() -> Result<()> {
    random_plans_agree(Cpu::InterpreterWithCache, 6)
}

#[test]
fn random_programs_leave_the_same_memory_as_pcsx2s_own_engine() -> Result<()> {
    const PROGRAMS: u32 = 400;
    let mut memory = Vec::new();
    let mut cheats = Vec::<Selected>::new();
    let mut pointers = Vec::new();
    for index in 0..PROGRAMS {
        let base = BASE + index * WINDOW;
        let mut dice = Dice { rng: Rng::with_seed(index.into()), base, portable: true };
        memory.extend(dice.memory());
        // PCSX2 runs the offsets after a null pointer as codes, so none may be null at start-up.
        let last = memory.iter().rev().take(4);
        pointers.extend(last.map(|&[address, word]| Line::new(2 << 28 | address, word)));
        cheats.extend([dice.cheat().into(), dice.cheat().into()]);
    }
    let counter = [Line::new(0x3040_0000, PASSES % RAM_SIZE), Line::new(1, 0)];
    let all = counter.iter().chain(&pointers).chain(cheats.iter().flat_map(|cheat| &cheat.lines));
    let pnach: String =
        all.map(|l| format!("patch=1,EE,{:08X},extended,{:08X}\n", l.first, l.second)).collect();

    let elf = test_program("rig")?;
    let checksum = GameProgram::parse(elf.clone())?.checksum();
    let files = vec![(format!("PCSX2/cheats/{checksum:08X}.pnach"), pnach.into_bytes())];
    let mut rig = Rig::attach(Console { elf, files, ..Console::default() }.start()?)?;
    let mut pc = Pc::new();
    for passes in [1, 3] {
        pc.write(&memory);
        pc.run(&mut plan(&cheats)?, passes);
        for [address, word] in rig.watch(&memory, passes)? {
            let program = &cheats[2 * ((address - BASE) / WINDOW) as usize..][..2];
            assert_eq!(pc.read_words(address, 1), [word], "{address:08X}: {program:08X?}");
        }
    }
    Ok(())
}
