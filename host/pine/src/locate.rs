//! Where PCSX2 listens on each system.

use std::ffi::OsString;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

/// The slot that PCSX2 uses unless its settings name another.
pub const DEFAULT_SLOT: u16 = 28011;

/// The Flatpak's runtime folder, as seen from the user's own.
const FLATPAK_RUNTIME: &str = ".flatpak/net.pcsx2.PCSX2/xdg-run";

/// A place where PCSX2 may be listening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Socket(PathBuf),
    Tcp(SocketAddr),
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Socket(path) => path.display().fmt(f),
            Self::Tcp(address) => address.fmt(f),
        }
    }
}

/// The places to try, in order, on the system `os` (as [`std::env::consts::OS`] names it).
pub fn endpoints(
    os: &str,
    slot: u16,
    variable: impl Fn(&str) -> Option<OsString>,
) -> Vec<Endpoint> {
    if os == "windows" {
        return vec![Endpoint::Tcp((Ipv4Addr::LOCALHOST, slot).into())];
    }
    let name = match slot {
        DEFAULT_SLOT => "pcsx2.sock".into(),
        _ => format!("pcsx2.sock.{slot}"),
    };
    let runtime = variable(if os == "macos" { "TMPDIR" } else { "XDG_RUNTIME_DIR" });
    let folders = match runtime.map(PathBuf::from) {
        Some(runtime) if os == "linux" => vec![runtime.clone(), runtime.join(FLATPAK_RUNTIME)],
        runtime => vec![runtime.unwrap_or("/tmp".into())],
    };
    folders.into_iter().map(|folder| Endpoint::Socket(folder.join(&name))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_places() {
        let flatpak = "/run/u/.flatpak/net.pcsx2.PCSX2/xdg-run/pcsx2.sock";
        for (os, slot, set, expected) in [
            ("windows", 28011, "", &["127.0.0.1:28011"][..]),
            ("windows", 28012, "XDG_RUNTIME_DIR", &["127.0.0.1:28012"]),
            ("macos", 28011, "TMPDIR", &["/run/u/pcsx2.sock"]),
            ("macos", 7, "XDG_RUNTIME_DIR", &["/tmp/pcsx2.sock.7"]),
            ("linux", 28011, "XDG_RUNTIME_DIR", &["/run/u/pcsx2.sock", flatpak]),
            ("linux", 28011, "TMPDIR", &["/tmp/pcsx2.sock"]),
        ] {
            let found = endpoints(os, slot, |name| (name == set).then(|| "/run/u".into()));
            let found = found.iter().map(|endpoint| endpoint.to_string().replace('\\', "/"));
            assert_eq!(found.collect::<Vec<_>>(), expected, "{os}");
        }
    }
}
