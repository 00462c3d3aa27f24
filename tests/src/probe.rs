//! The programs that report how the kernel behaves, and what they inherit.

use crate::emulator::{Console, Emulator};
use crate::mailbox::REQUEST;
use crate::mailbox::probe::DONE;
use crate::programs::test_program;
use anyhow::{Context, Result};

/// Such a program, running.
pub struct RunningProbe {
    /// Where it runs.
    pub emulator: Emulator,
}

impl RunningProbe {
    /// Boots `program` on `console`, and waits for its first findings.
    pub fn start(program: &str, console: Console) -> Result<Self> {
        let mut emulator = Console { elf: test_program(program)?, ..console }.start()?;
        emulator.wait_for_word(DONE, 1)?;
        Ok(Self { emulator })
    }

    /// Makes one of the requests of [`mailbox::probe`](crate::mailbox::probe).
    pub fn request(&mut self, request: u32) -> Result<()> {
        self.emulator.write(&[[DONE, 0], [REQUEST, request]])
    }

    /// Makes it, and waits for the findings.
    pub fn ask(&mut self, request: u32) -> Result<()> {
        self.request(request)?;
        self.emulator.wait_for_word(DONE, 1)
    }

    /// The error that a request ends in.
    pub fn fault(mut self, request: u32) -> String {
        let outcome =
            self.request(request).and_then(|()| self.emulator.wait("a fault", |_| Ok(false)));
        outcome.err().map(|error| format!("{error:#}")).unwrap_or_default()
    }

    /// The latest value of the finding `name`.
    pub fn finding(&self, name: &str) -> Result<String> {
        self.last_line_after(&format!("Found: {name}: "))
    }

    /// The argument with which the IOP was last rebooted.
    pub fn last_reboot_argument(&self) -> Result<String> {
        Ok(self.last_line_after("The IOP is rebooted with ")?.trim_matches(['"', '.']).into())
    }

    fn last_line_after(&self, start: &str) -> Result<String> {
        let log = self.emulator.log()?;
        let (_, rest) =
            log.rsplit_once(start).with_context(|| format!("the log has no {start:?}"))?;
        Ok(rest.lines().next().unwrap_or_default().trim().into())
    }
}
