//! Running a plan on the game in PCSX2.

use super::mirror::Mirror;
use anyhow::{Result, bail};
use ps2cheat_blob::{Identity, counted};
use ps2cheat_disc::serial_of;
use ps2cheat_engine::{Conditions, LOW_MEMORY, Plan, RAM_SIZE};
use ps2cheat_pc::pcsx2::disguised;
use ps2cheat_pine::{Error, Game, Pine, Status, direct};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How many words of a program's start are remembered. Start-up code is much alike in all
/// programs, so this reaches well past it.
const SAMPLE_WORDS: usize = 1024;
/// How far apart the places are at which that start is looked for.
const PAGE: usize = 0x1000;

/// Applies `plan` sixty times a second: for `frames` frames, or until Ctrl-C, which takes it back.
pub fn apply(mut plan: Plan, list: &Identity, mut pine: Pine, frames: Option<u32>) -> Result<()> {
    let disc = pine.game()?;
    check_disc(list, &disc)?;
    let landmarks = Landmarks::of(list, &mut pine)?;
    let mut mirror = Mirror::new(pine);
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || _ = interrupt.send(()))?;

    let mut passes = 0;
    let mut was_present = None;
    let mut due = Instant::now();
    let mut work = || -> Result<&str, Error> {
        while frames != Some(passes) {
            let is_last =
                interrupted.recv_timeout(due.saturating_duration_since(Instant::now())).is_ok();
            due = (due + FRAME).max(Instant::now());
            let status = mirror.pine.status()?;
            if status == Status::Off || mirror.pine.game()? != disc {
                return Ok("the game has ended");
            }
            let is_present = landmarks.is_in(&mut mirror.pine)?;
            if was_present.replace(is_present) != Some(is_present) {
                plan.runner().rewind();
                eprintln!(
                    "{}",
                    if is_present {
                        "applying the cheats; Ctrl-C stops"
                    } else {
                        landmarks.absence
                    }
                );
            }
            if is_present && (is_last || status == Status::Running) {
                let stores = mirror.run(|memory| match is_last {
                    true => plan.runner().undo(memory, None),
                    false => _ = plan.runner().pass(memory, &Conditions::default()),
                })?;
                // Another program may have taken the game's place during the pass.
                if landmarks.is_in(&mut mirror.pine)? {
                    mirror.pine.send(stores)?;
                    passes += u32::from(!is_last);
                }
            }
            if is_last {
                return Ok(if is_present {
                    "stopped, and put back the code that was patched"
                } else {
                    "stopped"
                });
            }
        }
        Ok("done")
    };
    let ending = match work() {
        Err(Error::Refused | Error::Connection(_)) => "the game has ended",
        other => other?,
    };
    eprintln!("{ending}; the cheats ran for {}", counted(passes as usize, "frame"));
    Ok(())
}

fn check_disc(list: &Identity, disc: &Game) -> Result<()> {
    let title = &list.title;
    if let Some(serial) = list.serial.filter(|&serial| serial_of(&disc.serial) != Some(serial)) {
        bail!("\"{title}\" is for {serial}, but PCSX2 is running \"{}\"", disc.serial);
    }
    if let Some(checksum) =
        list.checksum.filter(|&own| ![own, disguised(own)].contains(&disc.checksum))
    {
        bail!(
            "\"{title}\" is for the version with checksum {checksum:08X}, but PCSX2 has booted {:08X}",
            disc.checksum
        );
    }
    Ok(())
}

/// Words that tell whether the game's program is in memory. PCSX2 names only the disc, which
/// stays the same through a reset, or when the game starts another program.
struct Landmarks {
    /// Addresses with their words.
    words: Vec<[u32; 2]>,
    /// How many of them must be in place.
    needed: usize,
    absence: &'static str,
}

impl Landmarks {
    /// The list's master codes, or else the start of the program that is running now.
    fn of(list: &Identity, pine: &mut Pine) -> Result<Self> {
        let words = Vec::from_iter(ps2cheat_disc::signatures(&list.hooks));
        if !words.is_empty() {
            let absence =
                "waiting for the game: the word of the list's master code is not in memory";
            return Ok(Self { words, needed: 1, absence });
        }
        for page in (LOW_MEMORY.end..RAM_SIZE).step_by(PAGE) {
            let addresses = (page..).step_by(4).take(SAMPLE_WORDS);
            let found = addresses.clone().zip(pine.read_words(addresses.map(direct))?);
            let words = Vec::from_iter(found.filter(|&(_, word)| word != 0).map(<[u32; 2]>::from));
            if words.len() >= SAMPLE_WORDS / 8 {
                // Cheats may patch some of them, and a small program has variables this close.
                let needed = words.len() * 3 / 4;
                let absence = "waiting for the game: its program has left memory";
                return Ok(Self { words, needed, absence });
            }
        }
        bail!("PCSX2 has not loaded a program yet; try again when the game is running")
    }

    fn is_in(&self, pine: &mut Pine) -> Result<bool, Error> {
        let found = pine.read_words(self.words.iter().map(|&[address, _]| direct(address)))?;
        Ok(self.words.iter().zip(found).filter(|&(&[_, word], found)| word == found).count()
            >= self.needed)
    }
}
