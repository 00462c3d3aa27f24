//! `check`.

use super::Inputs;
use crate::output::{counted, print};
use anyhow::{Result, ensure};
use clap::Args;
use std::io::{BufWriter, Write, stderr};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let library = self.inputs.load()?;
        let mut errors = BufWriter::new(stderr().lock());
        library.diagnostics.iter().try_for_each(|diagnostic| writeln!(errors, "{diagnostic}"))?;
        errors.flush()?;
        let summary = library.summary();
        print(|out| writeln!(out, "{summary}"))?;
        ensure!(summary.unusable == 0, "{} cannot be used", counted(summary.unusable, "cheat"));
        Ok(())
    }
}
