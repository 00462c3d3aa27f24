//! Running Windows programs here.

use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use testbed::{output, root, run, setup};

/// Rust's library takes its random numbers from a function that Windows 10 has and Wine 8 lacks.
const STAND_IN: &str = "\
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
";

/// Wine's server sends SIGKILL to a program that is still there half a second after it has ended for
/// Windows, and its exit code is then lost. A busy machine can take that long. With this library the
/// server only asks whether the program is there.
const PATIENT_KILL: &str = "\
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>
int kill(pid_t process, int signal) {
    return syscall(SYS_kill, process, signal == SIGKILL ? 0 : signal);
}
";

/// Debian's Wine, which only suggests the package of its preloader.
const DEBIAN_LOADER: &str = "/usr/lib/wine/wine64";

/// Makes the Windows program or library `file` of C `source`.
pub fn compile(source: &str, file: &Path, options: &[&str]) -> Result<()> {
    compile_with("x86_64-w64-mingw32-gcc", source, file, options)
}

fn compile_with(compiler: &str, source: &str, file: &Path, options: &[&str]) -> Result<()> {
    let source_file = file.with_extension("c");
    fs::write(&source_file, source)?;
    run(Command::new(compiler).arg(source_file).arg("-o").arg(file).args(options))
}

/// A Windows of its own, which keeps running until this is dropped.
pub struct Wine {
    prefix: PathBuf,
}

impl Wine {
    pub fn start() -> Result<Self> {
        setup::system_program("wine", "wine")?;
        // The preloader reserves the addresses that Windows has fixed. Without it Linux now and then puts
        // a program's heap on one of them, and that program is killed as it starts.
        if Path::new(DEBIAN_LOADER).exists() {
            setup::system_program(&format!("{DEBIAN_LOADER}-preloader"), "wine64-preloader")?;
        }
        let wine = Self { prefix: root().join("target/wine") };
        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            output(wine.command("wineboot").arg("--init"))?;
            run(wine.command("wineserver").arg("--wait"))?;
        }
        if !library.exists() {
            compile(STAND_IN, &library, &["-shared", "-ladvapi32"])?;
        }
        let patient_kill = wine.prefix.join("patient-kill.so");
        compile_with("cc", PATIENT_KILL, &patient_kill, &["-shared", "-fPIC"])?;
        // Its services would otherwise start with the first program, and hold that one's pipes open.
        run(wine.command("wineserver").arg("--persistent").env("LD_PRELOAD", patient_kill))?;
        let quiet = std::process::Stdio::null;
        run(wine.command("wineboot").stdin(quiet()).stdout(quiet()).stderr(quiet()))?;
        Ok(wine)
    }

    /// Has `command`, and whatever it starts, use this Windows.
    pub fn lend_to<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8")
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        self.lend_to(&mut command);
        command
    }

    /// A Windows `program`.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.command("wine");
        command.arg(program.as_ref());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        _ = self.command("wineserver").arg("--kill").status();
    }
}
