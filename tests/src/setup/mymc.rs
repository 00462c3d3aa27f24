//! mymc++, which makes and checks memory cards independently of our code.

use super::{cached, system_program};
use crate::output;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

const VERSION: &str = "3.2.0";

/// A command that runs mymc++ on `card`.
pub fn mymc(card: &Path) -> Result<Command> {
    let folder = cached(&format!("mymcplusplus-{VERSION}"), |folder| {
        system_program("pip3", "python3-pip")?;
        let mut pip = Command::new("pip3");
        pip.args(["install", "--no-deps", &format!("mymcplusplus=={VERSION}"), "--target"]);
        output(pip.arg(folder)).map(drop)
    })?;
    let mut command = Command::new("python3");
    command.env("PYTHONPATH", folder).args(["-m", "mymcplusplus"]).arg(card);
    Ok(command)
}
