//! `hex`: UGCS's manual mode.

mod find;
mod state;
mod view;

use super::targets::{Edit, Target, TargetArgs};
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_stat::Checksum;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event;
use state::{Request, State};
use std::io::{self, IsTerminal};

#[derive(Args)]
pub struct Hex {
    #[command(flatten)]
    place: TargetArgs,
}

impl Hex {
    pub fn run(self) -> Result<()> {
        let mut target = Target::open(&self.place.required())?;
        let file = &target.files[target.single(None)?];
        ensure!(!file.bytes.is_empty(), "{} is empty", file.name);
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "the hex editor needs a terminal"
        );
        let checksum = (!target.origin.is_memory).then(|| Checksum::detect(&file.bytes)).flatten();
        let mut state = State::new(file.clone(), checksum, target.check_writable().is_err());
        let mut notes = Vec::new();
        let mut terminal = ratatui::try_init()?;
        let outcome = edit(&mut terminal, &mut state, &mut target, &mut notes);
        drop(terminal);
        ratatui::restore();
        for note in notes.iter() {
            eprintln!("{note}");
        }
        outcome
    }
}

fn edit(
    terminal: &mut DefaultTerminal,
    state: &mut State,
    target: &mut Target,
    notes: &mut Vec<String>,
) -> Result<()> {
    loop {
        terminal.draw(|frame| view::draw(frame, state))?;
        let request = event::read()?.as_key_press_event().and_then(|key| state.press(key));
        if let Some(Request::Save | Request::SaveAndQuit) = request {
            let edits =
                state.changes().map(|(offset, byte)| Edit { file: 0, offset, bytes: vec![byte] });
            let checksums = Vec::from_iter(
                state.checksum.and_then(|(sum, is_kept)| is_kept.then_some((0, sum))),
            );
            match target.write(&Vec::from_iter(edits), &checksums) {
                Ok(written) => {
                    state.saved(&target.files[0].bytes);
                    state.message = written.last().cloned().unwrap_or("saved".into());
                    notes.extend(written);
                }
                Err(error) => {
                    state.message = format!("{error:#}");
                    continue;
                }
            }
        }
        if let Some(Request::Quit | Request::SaveAndQuit) = request {
            return Ok(());
        }
    }
}
