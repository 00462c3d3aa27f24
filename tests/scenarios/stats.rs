//! Making a cheat from a running game, and leaving its memory cards alone.

use anyhow::{Context, Result};
use std::fs;
use std::process::Command;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::mailbox::score::{LOSE, PENALTY, SHOWN, UNSCRAMBLE, WIN};
use testbed::mailbox::{FRAMES, REQUEST};
use testbed::output;
use testbed::product::{build, ps2cheat};
use testbed::programs::test_program;
use testbed::setup::mymc;

/// The game with the hidden score, started with no menu.
pub fn score_game(settings: &str) -> Result<Emulator> {
    let console = Console::new(test_program("score")?, TestDisc::booting("score")?);
    let mut emulator = Console { settings: settings.into(), ..console }.start()?;
    emulator.wait_for_game()?;
    Ok(emulator)
}

/// `ps2cheat`, in the run's folder, where it finds this PCSX2 and no other.
pub fn command(emulator: &mut Emulator, arguments: &str) -> Result<Command> {
    emulator.release_pine();
    let mut command = ps2cheat()?;
    command.current_dir(emulator.folder()).env("XDG_RUNTIME_DIR", emulator.folder());
    command.args(arguments.split(' '));
    Ok(command)
}

fn stat(emulator: &mut Emulator, arguments: &str) -> Result<String> {
    output(&mut command(emulator, &format!("stat {arguments}"))?)
}

/// The score on the screen, once what has happened so far has had time to show.
pub fn score(emulator: &mut Emulator) -> Result<u32> {
    let frame = emulator.read(FRAMES)?;
    emulator.wait("two frames", |e| Ok(e.read(FRAMES)? > frame + 2))?;
    Ok(emulator.read(SHOWN)?.wrapping_mul(UNSCRAMBLE))
}

/// Wins or loses points, and returns the score after that.
pub fn play(emulator: &mut Emulator, request: u32) -> Result<u32> {
    emulator.write(&[[REQUEST, request]])?;
    emulator.wait_for_word(REQUEST, 0)?;
    score(emulator)
}

#[test]
fn a_hidden_score_is_found_kept_as_a_cheat_and_held_at_a_picked_value() -> Result<()> {
    let game = &mut score_game("")?;
    game.write(&[[0x8_1FFC, 0x1234_5678], [0x8_2000, 0x1234_5678]])?;
    let found = stat(game, "search 0x12345678 --pcsx2 --type U32")?;
    assert!(found.contains("0x00082000") && !found.contains("0x00081FFC"), "{found}");
    stat(game, "search unknown --pcsx2")?;
    for (request, change) in [(WIN, "increased"), (LOSE, "decreased"), (WIN, "increased")] {
        play(game, request)?;
        stat(game, &format!("narrow {change}"))?;
    }
    let points = score(game)?;
    stat(game, "narrow unchanged")?;
    let left = stat(game, &format!("narrow {points}"))?;
    assert!(
        (2..=4).contains(&left.lines().skip(1).count()),
        "only the score and its copies: {left}"
    );

    stat(game, "trial")?;
    let seen = score(game)?;
    assert!(stat(game, &format!("trial --saw {seen}"))?.starts_with("1 candidate\n"));
    assert_eq!(score(game)?, points);
    stat(game, "keep Score --to list.txt --game Pinball")?;
    let list = game.folder().join("list.txt");
    assert!(fs::read_to_string(&list)?.starts_with("\"Pinball /ID TEST_000.01\"\n//ELF CRC "));
    output(&mut command(game, "convert list.txt --to pnach -o out --cheat Score")?)?;
    let checksum = game.pine()?.game()?.checksum;
    assert!(game.folder().join(format!("out/TEST-00001_{checksum:08X}_ps2cheat.pnach")).is_file());
    assert_eq!(play(game, LOSE)?, points - PENALTY);

    let game = &mut Console::new(build(&[&list])?, TestDisc::booting("score")?).start()?;
    game.pick_number("Score", 4321)?;
    game.press(Buttons::START)?;
    game.wait_for_game()?;
    for request in [LOSE, LOSE, WIN] {
        assert_eq!(play(game, request)?, 4321);
    }
    Ok(())
}

/// Has PCSX2 save a state, and gives that to `stat STEP` with the score.
fn look_at_state(game: &mut Emulator, slot: u8, step: &str) -> Result<String> {
    let points = play(game, WIN)?;
    game.pine()?.save_state(slot)?;
    let folder = game.folder().join("PCSX2/sstates");
    let ending = format!(".0{slot}.p2s");
    let find = || {
        let mut files = fs::read_dir(&folder).ok()?.flatten().map(|entry| entry.path());
        files.find(|file| file.to_string_lossy().ends_with(&ending))
    };
    game.wait("the savestate", |_| Ok(find().is_some()))?;
    output(command(game, &format!("stat {step} {points}"))?.args(find()))
}

#[test]
fn savestates_as_pcsx2_writes_them_are_searched_and_never_written() -> Result<()> {
    for packing in ["", "SavestateCompressionType = 0", "SavestateCompressionType = 1"] {
        let game = &mut score_game(&format!("[EmuCore]\n{packing}\n"))?;
        look_at_state(game, 1, "search")?;
        let found = look_at_state(game, 2, "narrow")?;
        assert!((2..=4).contains(&found.lines().skip(1).count()), "{found}");
        let refusal = stat(game, "trial").err().context("a savestate was written")?;
        assert!(refusal.to_string().contains("a savestate is only read"));
        assert!(stat(game, "keep Score --to list.txt --candidate 1")?.contains("/ID TEST_000.01"));
        assert_eq!(stat(game, "narrow unchanged --pcsx2")?, found);
    }
    Ok(())
}

#[test]
fn cards_that_pcsx2_is_using_are_read_and_not_written() -> Result<()> {
    // On a folder card, PCSX2 shows a game only the saves that have its serial.
    const SAVE: &str = "BATEST-00001";
    let made = tempfile::tempdir()?;
    let made = made.path();
    fs::write(made.join("data"), [0xE2, 0x04, 0xEE, 0xEE])?;
    for step in ["format -e", &format!("mkdir {SAVE}"), &format!("add -d {SAVE} data")] {
        output(mymc(&made.join("card.bin"))?.current_dir(made).args(step.split(' ')))?;
    }
    let card = fs::read(made.join("card.bin"))?;
    fs::create_dir(made.join("folder.ps2"))?;
    fs::write(made.join("folder.ps2/_pcsx2_superblock"), &card[..8192])?;
    output(ps2cheat()?.current_dir(made).args(["save", "copy", "card.bin", "folder.ps2"]))?;

    let mut console = Console::new(test_program("score")?, TestDisc::booting("score")?);
    console.settings =
        "[MemoryCards]\nSlot1_Filename = folder.ps2\nSlot2_Filename = card.bin\n".into();
    let in_folder =
        ["_pcsx2_superblock".into(), format!("{SAVE}/data"), format!("{SAVE}/_pcsx2_index")];
    for name in
        in_folder.map(|name| format!("folder.ps2/{name}")).into_iter().chain(["card.bin".into()])
    {
        console.files.push((format!("PCSX2/memcards/{name}"), fs::read(made.join(name))?));
    }
    console.files.push(("G.CHT".into(), "U16:100:Gold".into()));
    let game = &mut console.start()?;
    game.wait_for_game()?;
    assert!(!game.log()?.contains("YAML"), "PCSX2 cannot read the index");
    assert!(game.folder().join("PCSX2/memcards/card.binx").is_file());

    for card in ["PCSX2/memcards/folder.ps2", "PCSX2/memcards/card.bin"] {
        assert!(stat(game, &format!("search 1250 {card}"))?.starts_with("1 candidate"));
        let edit = format!("stat run G.CHT {card} --set Gold=1");
        let copy = format!("save copy PCSX2/memcards/card.bin/{SAVE} {card} --replace");
        for writing in [&*edit, &copy, "stat trial"] {
            let refusal = output(&mut command(game, writing)?).err().context("it was written")?;
            assert!(refusal.to_string().contains("the card is in use"), "{refusal}");
        }
    }
    Ok(())
}
