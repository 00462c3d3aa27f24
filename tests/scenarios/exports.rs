//! Exported lists leave the same memory as our engine does with the original.

use anyhow::Result;
use fastrand::Rng;
use ps2cheat_abi::pad::Buttons;
use std::fs;
use std::path::Path;
use testbed::disc::TestDisc;
use testbed::emulator::Console;
use testbed::mailbox::FRAMES;
use testbed::output;
use testbed::product::{build_text, ps2cheat};
use testbed::programs::test_program;

/// Each cheat has its own area of memory that the test game leaves alone.
const START: u32 = 0x0040_0000;
const AREA: u32 = 0x200;
/// A cheat stops after this many passes, so that it does not matter when memory is read.
const PASSES: u32 = 3;

/// One code that works on the first half of `area`. The second half holds pointers.
fn code(rng: &mut Rng, area: u32, for_pcsx2: bool) -> Vec<[u32; 2]> {
    let at = area + 4 * rng.u32(..32);
    let size = rng.u32(..3);
    let value = [0, 1, rng.u32(..)][rng.usize(..3)];
    let narrow = at + (rng.u32(..4) & !((1 << size) - 1));
    let half = value & 0xFFFF;
    let count = rng.u32(1..7);
    let stride = rng.u32(1..3);
    let step = rng.u32(..2) * 3;
    let pointer = area + 0x100;
    let null = area + 0x108;
    match rng.u8(..12) {
        0 | 1 => vec![[size << 28 | narrow, value]],
        2 => vec![[0x3000_0000 | rng.u32(..4) << 20 | half, at]],
        3 => vec![[0x3040_0000 | rng.u32(..2) << 20, at], [value, 0]],
        4 => vec![[0x4000_0000 | at, count << 16 | stride], [value, step]],
        5 => vec![[0x5000_0000 | narrow, count], [at + rng.u32(..8), 0]],
        6 => vec![[0x7000_0000 | at, rng.u32(..6) << 20 | half]],
        7 => vec![[0x8000_0000 | at, count << 16 | stride], [(size & 1) << 28 | half, step]],
        8 => vec![[0x6000_0000 | [pointer, null][rng.usize(..2)], value], [size << 16, 8]],
        9 if for_pcsx2 => {
            let base = [pointer + 4, null][rng.usize(..2)];
            vec![[0x6000_0000 | base, value], [size << 16 | 2, 0], [12, 0]]
        }
        9 => vec![[0, 0]],
        10 => vec![[0xC000_0000 | at, 0]],
        _ => {
            let mut guarded = code(rng, area, for_pcsx2);
            let test = rng.u32(..8) << 20 | (size & 1) << 16 | half;
            guarded.insert(0, [0xD000_0000 | at, (guarded.len() as u32) << 24 | test]);
            guarded
        }
    }
}

/// A list of `count` cheats titled C0 and up, and then one with a map.
fn list(seed: u64, count: u32, for_pcsx2: bool) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut list = "\"G /ID TEST_000.01\"\n[Car]\n82=Van\n84=Stinger\n".to_owned();
    for number in 0..count {
        let area = START + number * AREA;
        let pointer = area + 0x100;
        let counter = area + 0x110;
        let mut body = vec![[0x3000_0001, counter]];
        body.extend((0..6).flat_map(|_| code(&mut rng, area, for_pcsx2)));
        let mut lines = vec![[0x2000_0000 | pointer, area], [0x2000_0004 | pointer, pointer]];
        lines.extend(for_pcsx2.then_some([0xA000_0000 | area, number]));
        lines.push([0xE100_0000 | (body.len() as u32) << 16 | PASSES, 0x2000_0000 | counter]);
        list += &format!("C{number}\n");
        list.extend(lines.iter().chain(&body).map(|[a, b]| format!("{a:08X} {b:08X}\n")));
    }
    list + &format!("Spawn\n{:08X} 2404$Car\n", 0x2000_0000 | (START + count * AREA))
}

fn run(folder: &Path, arguments: &str) -> Result<String> {
    output(ps2cheat()?.current_dir(folder).args(arguments.split_whitespace()))
}

/// The words that our engine leaves in the areas of a list's cheats.
fn our_memory(folder: &Path, list: &str, count: u32, spawn: &str) -> Result<Vec<u32>> {
    fs::File::create(folder.join("ram.bin"))?.set_len(32 << 20)?;
    let cheats: String = (0..count).map(|number| format!("--cheat C{number} ")).collect();
    run(
        folder,
        &format!("apply {list} {cheats} --cheat {spawn} --memory ram.bin -o out.bin --frames 5"),
    )?;
    let memory = fs::read(folder.join("out.bin"))?;
    let areas = &memory[START as usize..][..(count * AREA + 4) as usize];
    Ok(areas.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}

fn assert_same(theirs: &[u32], ours: &[u32]) {
    assert_eq!((theirs.len(), ours.last()), (ours.len(), Some(&0x2404_0084)));
    for (index, (theirs, ours)) in (0..).zip(theirs.iter().zip(ours)) {
        let cheat = 4 * index / AREA;
        let address = START + 4 * index;
        assert!(theirs == ours, "C{cheat} leaves {theirs:08X} at {address:08X}, not {ours:08X}");
    }
}

#[test]
fn pcsx2_runs_our_pnach_as_our_engine_runs_the_list() -> Result<()> {
    const COUNT: u32 = 200;
    let folder = tempfile::tempdir()?;
    let disc = TestDisc::booting("game")?;
    let folder = folder.path();
    fs::write(folder.join("list.txt"), list(1, COUNT, true))?;
    fs::write(folder.join("game.iso"), disc.image()?)?;
    // PCSX2 finds the file only if we work out the serial and the checksum as it does.
    run(folder, "convert list.txt --to pnach -o cheats --against game.iso --strict")?;
    let file = fs::read_dir(folder.join("cheats"))?.next().expect("a file was written")?;
    let labels = (0..COUNT).map(|number| format!("C{number}")).chain(["Spawn\\Stinger".into()]);
    let console = Console {
        files: vec![(
            format!("PCSX2/cheats/{}", file.file_name().display()),
            fs::read(file.path())?,
        )],
        settings: labels.fold("[Cheats]\n".into(), |ini, label| format!("{ini}Enable = {label}\n")),
        ..Console::new(test_program("game")?, disc)
    };
    let mut emulator = console.start()?;
    emulator.wait("the game to run", |emulator| Ok(emulator.read(FRAMES)? > 2 * PASSES))?;
    let theirs = emulator.read_words(START, COUNT * AREA / 4 + 1)?;
    assert_same(&theirs, &our_memory(folder, "list.txt", COUNT, "Spawn --pick Car=Stinger")?);
    Ok(())
}

#[test]
fn pcsx2_loads_our_files_beside_the_players_own() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let disc = TestDisc::booting("game")?;
    fs::write(folder.join("game.iso"), disc.image()?)?;
    fs::write(folder.join("list.txt"), "Money\n20400000 00000001\nLives\n20400004 00000002\n")?;
    let identity: serde_json::Value =
        serde_json::from_str(&run(folder, "identify game.iso --json")?)?;
    let theirs =
        format!("cheats/{}.pnach", identity["checksum"].as_str().expect("it has a checksum"));
    fs::create_dir(folder.join("cheats"))?;
    fs::write(folder.join(theirs), "[Money]\npatch=1,EE,00400008,word,00000003\n")?;
    run(folder, "convert list.txt --against game.iso --to pnach -o cheats --cheat Money")?;
    run(folder, "convert list.txt --against game.iso --to aethersx2 -o cheats --cheat Lives")?;
    let mut files = Vec::new();
    for file in fs::read_dir(folder.join("cheats"))? {
        let file = file?;
        files
            .push((format!("PCSX2/cheats/{}", file.file_name().display()), fs::read(file.path())?));
    }
    let settings = "[Cheats]\nEnable = Money\nEnable = Money (ps2cheat)\n".into();
    let mut emulator =
        Console { files, settings, ..Console::new(test_program("game")?, disc) }.start()?;
    emulator.wait("the game to run", |emulator| Ok(emulator.read(FRAMES)? > 2 * PASSES))?;
    assert_eq!(emulator.read_words(START, 3)?, [1, 2, 3]);
    Ok(())
}

#[test]
fn an_opl_file_avoids_its_loaders_faults_and_means_the_same() -> Result<()> {
    const COUNT: u32 = 9;
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    for seed in 0..6 {
        fs::write(folder.join("list.txt"), list(seed, COUNT, false) + "M\n90100100 0C040000\n")?;
        run(folder, "convert list.txt --to opl -o opl.cht --pick Car=Stinger --strict")?;
        let text = fs::read_to_string(folder.join("opl.cht"))?;
        assert!(!text.contains("\n00000000 "), "seed {seed}");
        let theirs = our_memory(folder, "opl.cht", COUNT, &format!("@{}", COUNT + 1))?;
        assert_same(&theirs, &our_memory(folder, "list.txt", COUNT, "Spawn --pick Car=Stinger")?);
    }
    Ok(())
}

/// Start-up bytes and halfwords, and every kind of misaligned line, which a console cannot run as written.
const ODD_PATCHES: &str = "[Odd]
patch=0,EE,10400040,extended,3F40
patch=0,EE,00400045,extended,14
patch=0,EE,00400049,word,11223344
patch=1,EE,20400002,extended,00C800C9
patch=1,EE,10400011,extended,00001234
patch=1,EE,40400022,extended,00020001
patch=1,EE,01020304,extended,00000005
patch=1,EE,E0011234,extended,00400011
patch=1,EE,20400030,extended,00000001
patch=1,EE,E0011235,extended,20400011
patch=1,EE,20400034,extended,00000002
patch=1,EE,E0011234,extended,10400011
patch=1,EE,20400038,extended,00000003
patch=1,EE,70400051,extended,00108001
";

#[test]
fn the_menu_runs_odd_patches_as_pcsx2_itself_does() -> Result<()> {
    const WORDS: u32 = 24;
    const AT_START: u32 = START + 0x40;
    let disc = TestDisc::booting("game")?;
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("game.iso"), disc.image()?)?;
    let identity: serde_json::Value =
        serde_json::from_str(&run(folder.path(), "identify game.iso --json")?)?;
    let checksum = identity["checksum"].as_str().expect("it has a checksum");
    let console = Console {
        files: vec![(format!("PCSX2/cheats/{checksum}.pnach"), ODD_PATCHES.into())],
        settings: "[Cheats]\nEnable = Odd\n".into(),
        ..Console::new(test_program("game")?, disc.clone())
    };
    let mut emulator = console.start()?;
    emulator.wait("the game to run", |emulator| Ok(emulator.read(FRAMES)? > 2 * PASSES))?;
    let theirs = emulator.read_words(START, WORDS)?;
    assert_eq!(theirs[12..18], [1, 2, 0, 0, 0x3F40, 0x1400]);
    drop(emulator);

    let elf = build_text(&format!("gametitle=G TEST-00001\n{ODD_PATCHES}"))?;
    let mut emulator = Console::new(elf, disc).start()?;
    emulator.wait_for_text("In the drive")?;
    emulator.choose("Odd")?;

    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait("the game to run", |emulator| Ok(emulator.read(FRAMES)? > 2 * PASSES))?;
    assert_eq!(emulator.read_words(START, WORDS)?, theirs);

    emulator.write(&[[AT_START, 7]])?;
    let frames = emulator.read(FRAMES)?;
    emulator.wait("more frames", |emulator| Ok(emulator.read(FRAMES)? > frames + PASSES))?;
    assert_eq!(emulator.read(AT_START)?, 7);
    Ok(())
}

#[test]
fn codes_are_typed_in_as_each_device_prints_them() -> Result<()> {
    let elf = build_text("\"G /ID TEST_000.01\"\nA\n20400100 00000001\n")?;
    let mut emulator = Console::new(elf, TestDisc::booting("game")?).start()?;
    emulator.wait_for_text("In the drive")?;
    // Each writes 999,999 to the next word from `START`.
    let printed = [
        ("5819A85B B49786FB", "CodeBreaker 7"),
        ("1CD7832C 144F25CC", "Action Replay 1"),
        ("DEBEFE86 BCB8DDC2", "Action Replay 2"),
        ("285ACDD0 0C363E9B", "GameShark 3"),
        ("6ZN8-R1KQ-5FKNK W9K8-AWD0-URYBN", "Action Replay MAX"),
    ];
    for (code, device) in printed {
        emulator.option("Type in a code")?;
        if code.contains('-') {
            emulator.press(Buttons::SELECT)?;
        }
        emulator.type_text(&code.replace(['-', ' '], ""))?;
        emulator.press(Buttons::START)?;
        emulator.wait_for_text(&format!("Read as {device}"))?;
        emulator.press(Buttons::START)?;
    }
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(START + 16, 999_999)?;
    assert_eq!(emulator.read_words(START, 5)?, [999_999; 5]);
    Ok(())
}
