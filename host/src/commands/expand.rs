//! `expand`.

use super::Inputs;
use crate::output::print;
use crate::select::Selection;
use anyhow::{Result, ensure};
use clap::Args;

#[derive(Args)]
pub struct Expand {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    selection: Selection,
}

impl Expand {
    pub fn run(self) -> Result<()> {
        let library = self.inputs.load()?;
        let (game, choices) = self.selection.resolve(&library.games)?;
        let mut expanded = game.expand(&choices);
        expanded.sort_by_key(|cheat| cheat.entry);
        for cheat in &expanded {
            let entry = &game.entries[cheat.entry];
            if let Some(cheat) = entry.cheat()
                && let Some(fault) = &cheat.fault
            {
                ensure!(cheat.unread.is_empty(), "\"{}\" cannot be expanded: {fault}", entry.title);
                eprintln!("warning: \"{}\" cannot be used: {fault}", entry.title);
            }
        }
        let mut lines = expanded.iter().flat_map(|cheat| &cheat.selected.lines);
        print(|out| lines.try_for_each(|line| writeln!(out, "{line}")))
    }
}
