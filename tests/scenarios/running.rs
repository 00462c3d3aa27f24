//! `apply --pcsx2` and `run`.

use crate::stats::{command, play, score_game};
use anyhow::{Context, Result};
use ps2cheat_linker::ElfImage;
use std::fmt::Write;
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::mailbox::score::{PRIZE, PRIZE_CODE, WIN};
use testbed::mailbox::{CAR_SEEN, FRAMES, HOOK, MONEY, OTHER, PROGRAM, REQUEST, request};
use testbed::product::{build_text, ps2cheat};
use testbed::programs::test_program;
use testbed::{output, run};

/// Memory that the test games leave alone.
const SPARE: u32 = 0x0050_0000;

fn apply(game: &mut Emulator, list: &str, options: &str) -> Result<Command> {
    fs::write(game.folder().join("list.txt"), list)?;
    command(game, &format!("apply list.txt --pcsx2 {options}"))
}

/// An `apply` that runs until it is stopped.
struct Applying(Child, Lines<BufReader<ChildStderr>>);

impl Applying {
    fn start(mut command: Command) -> Result<Self> {
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stderr.take().context("no pipe")?).lines();
        let mut applying = Self(child, lines);
        applying.says("applying")?;
        Ok(applying)
    }

    fn says(&mut self, text: &str) -> Result<()> {
        let line = self.1.next().context("it has ended")??;
        assert!(line.contains(text), "{line}");
        Ok(())
    }

    fn interrupt(mut self, last_words: &str) -> Result<()> {
        run(Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]))?;
        self.says(last_words)?;
        assert!(self.0.wait()?.success());
        Ok(())
    }
}

#[test]
fn mapped_cheats_are_applied_to_a_running_game_and_taken_back() -> Result<()> {
    let game = &mut score_game("")?;
    let mut list = format!(
        "\"Another /ID SLUS_200.62\"\nJackpot\n2{SPARE:07X} 00000001\n\
         \"Stray\"\nM\n90100100 0C000001\nCount\n2{SPARE:07X} 00000999\n\
         \"Pinball /ID TEST_000.01\"\n[Prize]\n0A=Small\n03E8=Large\n\
         Jackpot\n2{PRIZE_CODE:07X} 2402$Prize\n\
         Count\n30400000 0{SPARE:07X}\n00000001 00000000\nMany\n"
    );
    let many = || (1..=3000).map(|n| (SPARE + 0x204 * n, n));
    for (address, n) in many() {
        writeln!(list, "2{address:07X} {n:08X}")?;
    }

    let refusal = output(&mut apply(game, &list, "--game Another --cheat Jackpot")?).err();
    assert!(refusal.context("it ran")?.to_string().contains("is for SLUS-20062"));
    output(&mut apply(game, &list, "--cheat Count --cheat Many --frames 30")?)?;
    assert_eq!(game.read(SPARE)?, 30);
    let found = game.pine()?.read_words(many().map(|(address, _)| address))?;
    assert!(found.into_iter().eq(1..=3000));

    // The game has run this code before, so PCSX2 must notice that it changes.
    let start = play(game, WIN)?;
    let original = game.read(PRIZE_CODE)?;
    Applying::start(apply(game, &list, "--cheat Jackpot --pick Prize=Large")?)?
        .interrupt("put back")?;
    assert_eq!(game.read(PRIZE_CODE)?, original);
    assert_eq!(play(game, WIN)?, start + PRIZE);
    output(&mut apply(game, &list, "--cheat Jackpot --pick Prize=Large --frames 1")?)?;
    assert_eq!(play(game, WIN)?, start + PRIZE + 1000);
    Ok(())
}

#[test]
fn our_own_engine_is_given_the_selection_and_applies_it_in_each_frame() -> Result<()> {
    let list = format!(
        "\"Game /ID TEST_000.01\"\n[Car]\n84=Stinger\n85=Idaho\nMaster\n{:08X} {:08X}\n\
         Car\n20275FB4 2404$Car\nMark\n2{SPARE:07X} 00000007\nMoney\n30400000 0{MONEY:07X}\n00000001 00000000\n",
        HOOK[0], HOOK[1]
    );
    let game = &mut Console::new(
        build_text(&list)?,
        TestDisc::booting("game")?.with("OTHER.ELF", test_program("other")?),
    )
    .start()?;
    game.open_game("Game")?;
    for row in ["Mark", "Car", "Stinger"] {
        game.choose(row)?;
    }
    game.press(Buttons::START)?;
    game.wait_for_game()?;
    game.wait_for_word(CAR_SEEN, 0x2404_0084)?;

    let said = apply(game, &list, "--cheat Car --pick Car=Idaho --cheat Money")?.output()?;
    assert!(String::from_utf8(said.stderr)?.contains("the engine in the game now applies"));
    game.wait_for_word(CAR_SEEN, 0x2404_0085)?;
    assert_eq!(game.read(SPARE)?, 0, "the cheat that was dropped is put back");
    let mut money_ahead = || -> Result<_> {
        let frame = game.read(FRAMES)?;
        game.wait("some frames", |e| Ok(e.read(FRAMES)? > frame + 40))?;
        let [frames, money] = game.pine()?.read_words([FRAMES, MONEY])?[..] else { unreachable!() };
        Ok(money.wrapping_sub(frames).cast_signed())
    };
    assert!(money_ahead()?.abs_diff(money_ahead()?) <= 1, "there is one pass in a frame");

    // It takes any number of changes, and the last is whole when the game starts again.
    for car in ["Idaho", "Stinger"] {
        output(&mut apply(game, &list, &format!("--cheat Car --pick Car={car} --cheat Mark"))?)?;
    }
    game.wait_for_word(SPARE, 7)?;
    game.write(&[[REQUEST, request::LOAD_EXEC]])?;
    game.wait_for_word(PROGRAM, OTHER)?;
    game.write(&[[SPARE, 0], [REQUEST, request::LOAD_EXEC]])?;
    game.wait_for_game()?;
    game.wait_for_word(SPARE, 7)
}

#[test]
fn nothing_is_written_into_the_next_program() -> Result<()> {
    let disc = TestDisc::booting("game")?.with("OTHER.ELF", test_program("other")?);
    let game = &mut Console::new(test_program("game")?, disc).start()?;
    game.wait_for_game()?;
    // PINE serves one program at a time, so the cheat itself asks the game to move on.
    let list = format!(
        "\"Game\"\nLeave\n2{:07X} {:08X}\n2{MONEY:07X} 00000063\n",
        REQUEST & 0x01FF_FFFF,
        request::LOAD_EXEC
    );
    let mut applying = Applying::start(apply(game, &list, "--cheat Leave")?)?;
    applying.says("its program has left memory")?;
    game.wait("the next program", |e| Ok(e.log()?.contains("OTHER.ELF;1 with entry point")))?;
    applying.interrupt("stopped;")?;
    game.wait_for_word(PROGRAM, OTHER)?;
    assert_eq!(game.read(MONEY)?, 0);
    Ok(())
}

/// Has `ps2cheat run` start the PCSX2 that the harness would have started.
fn through_run(pcsx2: Command, folder: &Path) -> Result<Command> {
    let words = std::iter::once(pcsx2.get_program())
        .chain(pcsx2.get_args().take_while(|&word| word != "-batch"));
    let words: String = words.map(|word| format!(" '{}'", word.display())).collect();
    let script = folder.join("pcsx2.sh");
    // PCSX2 must end when the harness ends `ps2cheat`.
    fs::write(&script, format!("#!/bin/sh\nexec setpriv --pdeathsig KILL{words} \"$@\"\n"))?;
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755))?;
    let mut command = ps2cheat()?;
    command.current_dir(folder).env("TMPDIR", folder);
    command.envs(pcsx2.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.args("run list.txt --disc disc.iso --emulator pcsx2.sh -- -batch -nogui".split(' '));
    // Both programs must find the settings by this option.
    command.env("XDG_CONFIG_HOME", folder.join("empty")).arg("-datapath").arg(folder);
    Ok(command)
}

#[test]
fn run_starts_the_menu_and_the_games_own_patches_and_settings_still_load() -> Result<()> {
    let words = test_program("game")?;
    let checksum = words.as_chunks().0.iter().fold(0, |all, &word| all ^ u32::from_le_bytes(word));
    let patch = |place: u32, offset: u32| {
        format!("patch={place},EE,{:08X},word,00000007\n", SPARE + offset)
    };
    let list = "\"Game /ID TEST_000.01\"\nCar\n20275FB4 24040084\n200C0000 03E00008\n";
    let pnach =
        format!("{}{}[Wide]\n{}[Off]\n{}", patch(0, 0), patch(1, 4), patch(1, 8), patch(1, 12));
    let files = [
        ("list.txt".into(), list),
        (format!("PCSX2/patches/TEST-00001_{checksum:08X}.pnach"), &pnach),
        (format!("PCSX2/gamesettings/TEST-00001_{checksum:08X}.ini"), "[Patches]\nEnable = Wide\n"),
    ];
    let console = Console {
        files: files.map(|(name, text)| (name, text.into())).into(),
        settings: "[EmuCore]\nHostFs = false\n".into(),
        ..Console::new(build_text(list)?, TestDisc::booting("game")?)
    };
    let patched = |mut game: Emulator| {
        game.choose("Car")?;
        assert_eq!(
            game.read_words(SPARE, 4)?,
            [0; 4],
            "the game's patches were written into the menu"
        );
        game.press(Buttons::START)?;
        game.wait_for_game()?;
        game.wait_for_word(CAR_SEEN, 0x2404_0084)?;
        game.wait("a few frames", |e| Ok(e.read(FRAMES)? > 3))?;
        assert_eq!(game.read(0xC_0000)?, 0x03E0_0008, "the kernel's loader cost a parked routine");
        game.read_words(SPARE, 4)
    };
    assert_eq!(patched(console.start()?)?, [0; 4], "a plain CHEATS.ELF gets none of them");
    assert_eq!(patched(console.start_by(&through_run)?)?, [7, 7, 7, 0]);
    Ok(())
}

#[test]
fn a_savestate_has_the_same_name_after_the_list_has_changed() -> Result<()> {
    let mut names = Vec::new();
    for list in ["\"Game\"\nRich\n20276000 00000063\n", "\"Game\"\nRicher\n20276000 000003E7\n"] {
        let files = vec![("list.txt".into(), list.into())];
        let console = Console { files, ..Console::new(Vec::new(), TestDisc::booting("game")?) };
        let mut game = console.start_by(&through_run)?;
        game.wait_for_menu()?;
        game.pine()?.save_state(1)?;
        game.wait("the savestate", |e| {
            let files = fs::read_dir(e.folder().join("PCSX2/sstates"))?.flatten();
            let mut states = files.filter(|file| file.path().extension() == Some("p2s".as_ref()));
            Ok(states.next().map(|state| names.push(state.file_name())).is_some())
        })?;
    }
    assert_eq!(names[0], names[1]);
    Ok(())
}

/// PCSX2's database has patches for some serials that it writes into whatever program is started.
#[test]
fn the_patches_that_pcsx2_gives_every_program_of_a_disc_miss_the_menu() -> Result<()> {
    /// The highest address in any of them. This disc's is at 0x102DB0.
    const HIGHEST: u32 = 0x005F_FFD4;
    let disc = TestDisc::booting("game")?
        .with("SYSTEM.CNF", "BOOT2 = cdrom0:\\SLUS_202.94;1\r\n")
        .with("SLUS_202.94", test_program("game")?);
    let list = "\"Game /ID SLUS_202.94\"\nCar\n20275FB4 24040084\n";
    let elf = build_text(list)?;
    assert!(ElfImage::parse(&elf)?.segments().iter().all(|&(start, _)| start > HIGHEST));
    let mut game = Console::new(elf, disc).start()?;
    game.choose("Car")?;
    assert!(game.log()?.contains("game patches in GameDB"));
    game.press(Buttons::START)?;
    game.wait_for_game()?;
    game.wait_for_word(CAR_SEEN, 0x2404_0084)
}
