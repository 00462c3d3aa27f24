//! `expand`.

use crate::inputs::Inputs;
use crate::output::print_lines;
use crate::patches;
use crate::selection::SelectionArgs;
use anyhow::Result;
use clap::Args;
use ps2cheat_compiler::select::{Expansion, Runner};

#[derive(Args)]
pub struct Expand {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    chosen: SelectionArgs,
}

impl Expand {
    pub fn run(self) -> Result<()> {
        let selection = self.chosen.selection(Runner::default());
        let library = self.inputs.load_for(&selection)?;
        let chosen = selection.choose_one(&library)?;
        patches::tell_of_one(&chosen.game, &selection)?;
        let expansion = Expansion::of(&chosen.into_game()?)?;
        for (title, fault) in &expansion.unusable {
            eprintln!("warning: \"{title}\" cannot be used: {fault}");
        }
        print_lines(&expansion.lines)
    }
}
