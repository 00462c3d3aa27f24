//! `hex`: UGCS's manual mode.

mod find;
mod state;
mod view;

use super::options::TargetArgs;
use crate::output::Terminal;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_files::{Observer, Tone, Transcript};
use ps2cheat_stat::checksum::worth_searching;
use ps2cheat_stat::{ChecksumSurvey, Edit, StatTarget, Upkeep};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event;
use state::{FileAction, HexState};
use std::io::{self, IsTerminal};

#[derive(Args)]
pub struct Hex {
    #[command(flatten)]
    place: TargetArgs,
}

impl Hex {
    pub fn run(self) -> Result<()> {
        let mut target = self.place.open()?;
        let index = target.game_data(None)?;
        let file = &target.files[index];
        ensure!(!file.bytes.is_empty(), "{} is empty", file.name);
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "the hex editor needs a terminal"
        );
        let survey = (!target.origin.is_memory)
            .then(|| ChecksumSurvey::new(&worth_searching(&target.files, index), &[], &[]));
        let mut state = HexState::new(file.clone(), survey, target.check_writable().is_err());
        let mut notes = Vec::new();
        let mut terminal = ratatui::try_init()?;
        let outcome = edit(&mut terminal, &mut state, &mut target, index, &mut notes);
        drop(terminal);
        ratatui::restore();
        for (tone, note) in &notes {
            Terminal.tell(*tone, note);
        }
        outcome
    }
}

fn edit(
    terminal: &mut DefaultTerminal,
    state: &mut HexState,
    target: &mut StatTarget,
    file: usize,
    notes: &mut Vec<(Tone, String)>,
) -> Result<()> {
    loop {
        terminal.draw(|frame| view::draw(frame, state))?;
        let request = event::read()?.as_key_press_event().and_then(|key| state.press(key));
        if let Some(FileAction::Save | FileAction::SaveAndQuit) = request {
            let verdict = state.verdict();
            if let Some(doubt) = verdict.as_ref().filter(|verdict| verdict.is_in_doubt())
                && !std::mem::replace(&mut state.has_seen_doubt, true)
            {
                state.message = format!("Save again to go ahead: {doubt}");
                continue;
            }
            let edits =
                state.changes().map(|(offset, byte)| Edit { file, offset, bytes: vec![byte] });
            let checksums =
                if state.keeps_checksums { state.checksums.clone() } else { Vec::new() };
            let upkeep = Upkeep { file, checksums, regardless: false };
            let transcript = Transcript::default();
            if let Some(verdict) = verdict {
                verdict.tell(&transcript);
            }
            match target.write(&Vec::from_iter(edits), &[upkeep], &transcript) {
                Ok(()) => {
                    let written = transcript.take();
                    state.saved(&target.files[file].bytes);
                    state.message = written.last().map_or("saved", |(_, note)| note).into();
                    notes.extend(written);
                }
                Err(error) => {
                    state.message = crate::remedies::stat_failure(&error);
                    continue;
                }
            }
        }
        if let Some(FileAction::Quit | FileAction::SaveAndQuit) = request {
            return Ok(());
        }
    }
}
