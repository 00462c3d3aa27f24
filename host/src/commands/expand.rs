//! `expand`.

use crate::inputs::Inputs;
use crate::output::print_lines;
use crate::selection::SelectionArgs;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Expand {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    chosen: SelectionArgs,
}

impl Expand {
    pub fn run(self) -> Result<()> {
        let selection = self.chosen.selection();
        let library = self.inputs.load_for(&selection)?;
        let expansion = selection.expand(&library.lists)?;
        for (title, fault) in &expansion.unusable {
            eprintln!("warning: \"{title}\" cannot be used: {fault}");
        }
        print_lines(&expansion.lines)
    }
}
