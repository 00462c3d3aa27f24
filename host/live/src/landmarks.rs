//! Telling whether the game is still the program that runs.

use crate::resident::RunningEngine;
use crate::{Absence, LiveError};
use ps2cheat_abi::resident::REDIRECTED_CALL;
use ps2cheat_disc::signatures;
use ps2cheat_engine::{LOW_MEMORY, RAM_SIZE};
use ps2cheat_handover::Picked;
use ps2cheat_pine::{Pine, direct};

/// How many words of a program's start are remembered. Start-up code is much alike in all
/// programs, so this reaches well past it.
const SAMPLE_WORDS: usize = 1024;
/// How far apart the places are at which that start is looked for.
const PAGE: usize = 0x1000;

/// Words that tell whether the game's program is in memory. PCSX2 names only the disc, which
/// stays the same through a reset, or when the game starts another program.
pub struct Landmarks {
    /// Addresses with their words.
    words: Vec<[u32; 2]>,
    /// How many of them must be in place.
    needed: usize,
    /// What it means if they are not.
    pub absence: Absence,
}

impl Landmarks {
    /// The master codes of the `lists` that have cheats on, or else the start of the program that is running now.
    pub fn of(lists: &[Picked], pine: &mut Pine) -> Result<Self, LiveError> {
        let in_use = lists.iter().filter(|list| !list.choices.is_empty());
        let words = Vec::from_iter(in_use.flat_map(|list| signatures(&list.identity.hooks)));
        if !words.is_empty() {
            return Ok(Self { words, needed: 1, absence: Absence::MasterCode });
        }
        for page in (LOW_MEMORY.end..RAM_SIZE).step_by(PAGE) {
            let addresses = (page..).step_by(4).take(SAMPLE_WORDS);
            let found = addresses.clone().zip(pine.read_words(addresses.map(direct))?);
            let words = Vec::from_iter(found.filter(|&(_, word)| word != 0).map(<[u32; 2]>::from));
            if words.len() >= SAMPLE_WORDS / 8 {
                // Cheats may patch some of them, and a small program has variables this close.
                let needed = words.len() * 3 / 4;
                return Ok(Self { words, needed, absence: Absence::Program });
            }
        }
        Err(LiveError::NoProgram)
    }

    pub fn is_in(&self, pine: &mut Pine) -> Result<bool, LiveError> {
        Ok(words_in_place(self.words.clone(), pine)?.len() >= self.needed)
    }
}

/// Those of the addresses with `words` at which the game has that word, or had it until our engine took the call.
pub fn words_in_place(words: Vec<[u32; 2]>, pine: &mut Pine) -> Result<Vec<[u32; 2]>, LiveError> {
    let found = pine.read_words(words.iter().map(|&[address, _]| direct(address)))?;
    let mut redirected = Vec::new();
    if found.contains(&REDIRECTED_CALL)
        && let Some(engine) = RunningEngine::find(pine)?
    {
        redirected = engine.redirected_calls(pine)?;
    }
    let is_in_place = |&(sought @ [_, word], found): &([u32; 2], u32)| {
        found == word || found == REDIRECTED_CALL && redirected.contains(&sought)
    };
    Ok(words.into_iter().zip(found).filter(is_in_place).map(|(sought, _)| sought).collect())
}
