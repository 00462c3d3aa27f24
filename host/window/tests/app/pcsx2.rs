//! The window with real PCSX2.

#![cfg(target_os = "linux")]

use crate::discs::{Disc, HARBOUR_2};
use crate::user::User;
use anyhow::{Context, Result};
use eframe::egui::{Key, Modifiers};
use ps2cheat_pcsx2::disguised;
use std::io::{self, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{env, fs, thread};
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::mailbox::score::{LOSE, SHOWN, UNSCRAMBLE, WIN};
use testbed::mailbox::{CAR, FRAMES, REQUEST};
use testbed::pine_stand_in::{self, SCORE};
use testbed::programs::test_program;

/// Marks the run of a test that has a runtime folder of its own.
const ISOLATED: &str = "PS2CHEAT_TEST_RUNTIME";
const LIST: &str = "\"Harbour Run /ID TEST_000.01\"\n[Car]\n83=Ferry Taxi\n84=Stinger\n\n\
    Spawn a Car\n20275FB4 2404$Car\n[Code]\n11=First\n22=Second\n\nSet a Word\n21500000 $Code\n";
const WORD: u32 = 0x150_0000;

/// Runs the present test again in a process that can find no PCSX2 but one in the folder that `test` is given.
fn isolated(test: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if let Some(runtime) = env::var_os(ISOLATED) {
        return test(Path::new(&runtime));
    }
    let runtime = tempfile::tempdir()?;
    let mut again = Command::new(env::current_exe()?);
    again.args(["--exact", thread::current().name().context("a test has a name")?]);
    again.envs([ISOLATED, "XDG_RUNTIME_DIR"].map(|name| (name, runtime.path())));
    let output = again.output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    Ok(())
}

fn with_game(program: &str, test: impl FnOnce(&mut Emulator) -> Result<()>) -> Result<()> {
    isolated(|runtime| {
        let mut emulator =
            Console::new(test_program(program)?, TestDisc::booting(program)?).start()?;
        emulator.wait_for_game()?;
        emulator.release_pine();
        let socket = emulator.folder().join("pcsx2.sock");
        share(&socket)?;
        symlink(socket, runtime.join("pcsx2.sock"))?;
        test(&mut emulator)
    })
}

/// PCSX2 serves one client. This takes the place of its `socket` and passes on the requests of any
/// number, so that a test can watch the game while the window is connected.
fn share(socket: &Path) -> Result<()> {
    let pcsx2 = Arc::new(Mutex::new(UnixStream::connect(socket)?));
    fs::remove_file(socket)?;
    let listener = UnixListener::bind(socket)?;
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let pcsx2 = pcsx2.clone();
            thread::spawn(move || -> io::Result<()> {
                loop {
                    let request = message(&mut client)?;
                    let mut pcsx2 = pcsx2.lock().unwrap();
                    pcsx2.write_all(&request)?;
                    client.write_all(&message(&mut pcsx2)?)?;
                }
            });
        }
    });
    Ok(())
}

/// A request or a reply, which starts with its own length.
fn message(stream: &mut UnixStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut message = length.to_vec();
    message.resize(u32::from_le_bytes(length) as usize, 0);
    stream.read_exact(&mut message[length.len()..])?;
    Ok(message)
}

#[test]
fn the_running_game_is_recognised_and_a_value_changed_in_it() -> Result<()> {
    with_game("game", |game| {
        let own = game.read(WORD)?;
        let mut user = User::new();
        user.drops(&[user.write("lists.txt", format!("{}\n{LIST}", crate::LISTS))]);
        user.click("Live");
        user.click("Connect");
        user.sees("matched by serial");
        user.click("Set a Word");
        user.click("First");
        game.wait_for_word(WORD, 0x11)?;
        user.click("Set a Word: First");
        user.click("Second");
        game.wait_for_word(WORD, 0x22)?;
        user.wait("the news", |user| user.text().contains("is in effect"));
        user.click("Disconnect");
        assert_eq!(game.read(WORD)?, own);

        user.click("Connect");
        game.wait_for_word(WORD, 0x22)?;
        user.click("Find a stat");
        user.click("The game in PCSX2");
        user.click("It shows no number");
        user.sees("one connection at a time");

        user.click("My games");
        user.fill("Search games", "test");
        user.enter();
        user.click("Set a Word");
        game.wait_for_word(WORD, own)
    })
}

/// Has the game do `request` unless that is zero, and returns the score that it then shows.
fn score(game: &mut Emulator, request: u32) -> Result<u32> {
    game.write(&[[REQUEST, request]])?;
    game.wait_for_word(REQUEST, 0)?;
    let frame = game.read(FRAMES)?;
    game.wait("two frames", |game| Ok(game.read(FRAMES)? > frame + 2))?;
    Ok(game.read(SHOWN)?.wrapping_mul(UNSCRAMBLE))
}

#[test]
fn a_score_is_found_in_the_running_game_kept_as_a_cheat_and_set() -> Result<()> {
    with_game("score", |game| {
        let mut user = User::new();
        user.click("Find a stat");
        user.click("The game in PCSX2");
        for request in [WIN, LOSE, WIN] {
            user.fill("The game shows", &score(game, request)?.to_string());
            user.enter();
        }
        user.click("Try them all");
        user.fill("The game shows", &score(game, 0)?.to_string());
        user.enter();
        user.sees("1 candidate");
        user.click("Keep…");
        user.types("Score");
        user.fill_path("Add it to", "mine.txt");
        user.click("Keep");

        user.click("Live");
        user.click("Connect");
        user.click("Score");
        user.types("4321");
        user.enter();
        game.wait("the score", |game| Ok(score(game, 0)? == 4321))
    })
}

/// Has a shell `script` stand in for the user's PCSX2. It runs in the folder `pcsx2`.
fn install_script(user: &mut User, script: &str) -> io::Result<()> {
    let script = format!("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n{script}\n");
    fs::set_permissions(user.write("pcsx2/pcsx2-qt", script), fs::Permissions::from_mode(0o755))?;
    user.write("pcsx2/portable.txt", "");
    user.click("Files");
    user.fill_path("PCSX2's program", "pcsx2/pcsx2-qt");
    user.click("Close");
    Ok(())
}

#[test]
fn the_menu_that_is_written_or_played_has_the_ticks_made() -> Result<()> {
    let mut user = User::new();
    let disc = user.write("game.iso", TestDisc::booting("game")?.image()?);
    user.drops(&[user.write("list.txt", LIST), disc]);
    user.click("Spawn a Car");
    user.click("Stinger");
    let written = user.write_menu();

    install_script(&mut user, "cp \"$2\" played.elf")?;
    user.click("Play in PCSX2");
    assert!(fs::read(user.path("pcsx2/played.elf"))?.starts_with(&written));

    let mut game = Console::new(written, TestDisc::booting("game")?).start()?;
    game.wait_for_text("Stinger")?;
    game.press(Buttons::START)?;
    game.wait_for_game()?;
    game.wait_for_word(CAR, 0x2404_0084)
}

#[test]
fn a_stat_that_is_kept_while_playing_an_unknown_disc_is_under_its_game() -> Result<()> {
    isolated(|runtime| {
        let disc = Disc { boot_file: "TEST_000.01", ..HARBOUR_2 };
        pine_stand_in::serve(runtime, format!("{:08X}", disguised(disc.checksum())))?;
        let mut player = User::new();
        player.drops(&[player.write("list.txt", LIST), disc.write(&player)]);
        install_script(&mut player, "touch running; while [ -e running ]; do sleep 0.1; done")?;
        player.harness.key_press_modifiers(Modifiers::COMMAND, Key::P);
        player.wait("PCSX2 to start", |user| user.path("pcsx2/running").exists());

        // The first window is busy for as long as PCSX2 runs, so a test cannot wait for its other work.
        let mut user = player.second_window();
        user.click("Find a stat");
        user.click("The game in PCSX2");
        user.fill("The game shows", &SCORE.to_string());
        user.enter();
        user.click("Keep…");
        user.types("Score");
        user.fill_path("Add it to", "mine.txt");
        user.click("Keep");
        fs::remove_file(user.path("pcsx2/running"))?;
        player.settle();

        user.click("My games");
        user.sees("matched by serial, CRC");
        user.sees("Score: Pick…");
        Ok(())
    })
}
