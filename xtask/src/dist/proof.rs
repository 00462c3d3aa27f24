//! Trying the packages as a new user would, the one for Windows under Wine.

use super::Package;
use super::wine::{Wine, compile};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, Shutdown, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io, thread};
use testbed::disc::TestDisc;
use testbed::emulator::Console;
use testbed::product::WINDOWS_EXE;
use testbed::programs::test_program;
use testbed::{cargo, output, run, setup};

/// The command's tests that are about Unix itself: its links, permissions, pipes, sockets, terminals
/// and system calls.
const ONLY_FOR_UNIX: [&str; 6] = [
    "interrupted::",
    "terminal::",
    "a_pipe_is_written_to",
    "a_file_that_cannot_be_read_costs_only_itself",
    "a_card_that_is_damaged_or_in_use",
    "its_owner_and_its_permissions",
];

/// Holds a card open for writing, as PCSX2 does, until its input ends.
const CARD_HOLDER: &str = r#"
#include <stdio.h>
int main(void) {
    if (fopen("card.ps2", "r+b")) puts("open");
    fflush(stdout);
    getchar();
}
"#;

/// Makes every package, and tries it.
pub fn prove() -> Result<()> {
    super::make(None)?;
    let downloads = tempfile::tempdir()?;
    let native = unpack(Package::Native, downloads.path())?;
    let windows = unpack(Package::Windows, downloads.path())?;
    for folder in [&native, &windows, &Package::Web.path()] {
        let notice = fs::read_to_string(folder.join("THIRD-PARTY-LICENCES.txt"))?;
        ensure!(notice.contains("\negui v") && notice.contains("\nttf-noto-sans v"));
        ensure!(folder.join("LICENSE-MIT").is_file());
    }
    let wine = Wine::start()?;
    let user = WindowsUser { wine: &wine, folder: &windows };
    builds_the_same_elf(&user, &native)?;
    leaves_an_open_card_alone(&user)?;
    reaches_pcsx2_by_tcp(&user)?;

    eprintln!("SKIPPED under Wine, as they are about Unix: {}", ONLY_FOR_UNIX.join(", "));
    let mut tests = cargo();
    wine.lend_to(&mut tests).env(WINDOWS_EXE, windows.join("ps2cheat.exe"));
    tests.args(["test", "--workspace", "--no-fail-fast", "--test", "cli", "--test", "stat", "--"]);
    run(tests.args(ONLY_FOR_UNIX.iter().flat_map(|name| ["--skip", name])))
}

fn unpack(package: Package, into: &Path) -> Result<PathBuf> {
    setup::system_program("unzip", "unzip")?;
    let (program, option) =
        if package == Package::Windows { ("unzip", "-q") } else { ("tar", "-xzf") };
    run(Command::new(program).current_dir(into).arg(option).arg(package.path()))?;
    Ok(into.join(package.name()))
}

/// Someone at a command prompt in the unpacked folder.
struct WindowsUser<'a> {
    wine: &'a Wine,
    folder: &'a Path,
}

impl WindowsUser<'_> {
    fn ps2cheat(&self, arguments: &str) -> Command {
        let mut command = self.wine.program(self.folder.join("ps2cheat.exe"));
        command.current_dir(self.folder).args(arguments.split(' '));
        command
    }
}

fn builds_the_same_elf(user: &WindowsUser, native: &Path) -> Result<()> {
    // No shell is there to expand the star.
    output(&mut user.ps2cheat("build examples\\*.txt --fold"))?;
    let mut command = Command::new(native.join("ps2cheat"));
    output(command.current_dir(native).args(["build", "examples", "--fold"]))?;
    let [ours, theirs] = [native, user.folder].map(|folder| fs::read(folder.join("CHEATS.ELF")));
    ensure!(ours? == theirs?, "Windows builds another ELF");
    Ok(())
}

fn leaves_an_open_card_alone(user: &WindowsUser) -> Result<()> {
    let card = user.folder.join("card.ps2");
    fs::write(user.folder.join("data"), [0; 64])?;
    fs::write(user.folder.join("G.CHT"), "U32:108:Gold")?;
    for step in ["format", "mkdir GAME", "add -d GAME data"] {
        output(setup::mymc(&card)?.current_dir(user.folder).args(step.split(' ')))?;
    }
    let blank = fs::read(&card)?;
    let edit = "stat run G.CHT card.ps2\\GAME\\data --set Gold=7";

    let holder = user.folder.join("holder.exe");
    compile(CARD_HOLDER, &holder, &[])?;
    let mut holder = user.wine.program(holder);
    let mut holder =
        holder.current_dir(user.folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    BufReader::new(holder.stdout.as_mut().context("no pipe")?).read_line(&mut String::new())?;
    let refusal = output(&mut user.ps2cheat(edit)).err().context("an open card was written")?;
    ensure!(refusal.to_string().contains("the card is in use"), "{refusal}");
    holder.wait()?;
    ensure!(fs::read(&card)? == blank);

    output(&mut user.ps2cheat(edit))?;
    output(setup::mymc(&card)?.current_dir(user.folder).args([
        "extract",
        "-o",
        "edited",
        "GAME/data",
    ]))?;
    ensure!(fs::read(user.folder.join("edited"))?[8] == 7);
    Ok(())
}

/// PCSX2 for Windows has PINE on a TCP port. Here a port is joined to the socket of PCSX2 for Linux.
fn reaches_pcsx2_by_tcp(user: &WindowsUser) -> Result<()> {
    const COUNTER: u32 = 0x50_0000;
    let mut game = Console::new(test_program("score")?, TestDisc::booting("score")?).start()?;
    game.wait_for_game()?;
    game.release_pine();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let port = listener.local_addr()?.port();
    let socket = game.folder().join("pcsx2.sock");
    let relay = thread::spawn(move || relay(&listener, &socket));

    fs::write(
        user.folder.join("count.txt"),
        format!("\"G\"\nCount\n30400000 {COUNTER:08X}\n00000001 00000000\n"),
    )?;
    output(
        &mut user
            .ps2cheat(&format!("apply count.txt --cheat Count --frames 30 --pcsx2 --slot {port}")),
    )?;
    relay.join().ok().context("the relay failed")??;
    ensure!(game.read(COUNTER)? == 30);
    Ok(())
}

fn relay(listener: &TcpListener, socket: &Path) -> io::Result<()> {
    let (client, _) = listener.accept()?;
    client.set_nodelay(true)?;
    let pcsx2 = std::os::unix::net::UnixStream::connect(socket)?;
    thread::scope(|scope| {
        scope.spawn(|| io::copy(&mut &pcsx2, &mut &client));
        // Windows ends a program's connections with a reset.
        _ = io::copy(&mut &client, &mut &pcsx2);
        pcsx2.shutdown(Shutdown::Both)
    })
}
