//! A private X server, and real key events in it.

use crate::setup::system_program;
use anyhow::{Context, Result};
use ps2cheat_abi::pad::Buttons;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt as _, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, MapState,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// A pad button and the key bound to it.
pub struct BoundKey {
    pub button: Buttons,
    /// PCSX2's name for the button.
    pub binding: &'static str,
    /// PCSX2's name for the key.
    pub name: &'static str,
    /// The key's code in Xvfb's default layout.
    pub code: u8,
}

const fn key(button: Buttons, binding: &'static str, name: &'static str, code: u8) -> BoundKey {
    BoundKey { button, binding, name, code }
}

pub const KEYS: [BoundKey; 16] = [
    key(Buttons::UP, "Up", "Up", 111),
    key(Buttons::DOWN, "Down", "Down", 116),
    key(Buttons::LEFT, "Left", "Left", 113),
    key(Buttons::RIGHT, "Right", "Right", 114),
    key(Buttons::CROSS, "Cross", "X", 53),
    key(Buttons::CIRCLE, "Circle", "C", 54),
    key(Buttons::SQUARE, "Square", "Z", 52),
    key(Buttons::TRIANGLE, "Triangle", "S", 39),
    key(Buttons::START, "Start", "Return", 36),
    key(Buttons::SELECT, "Select", "Backspace", 22),
    key(Buttons::L1, "L1", "Q", 24),
    key(Buttons::R1, "R1", "W", 25),
    key(Buttons::L2, "L2", "1", 10),
    key(Buttons::R2, "R2", "2", 11),
    key(Buttons::L3, "L3", "3", 12),
    key(Buttons::R3, "R3", "4", 13),
];

/// F8, PCSX2's screenshot key.
pub const SCREENSHOT: u8 = 74;

pub struct VirtualKeyboard {
    pub display: String,
    connection: RustConnection,
    _server: super::Process,
}

impl VirtualKeyboard {
    pub fn start() -> Result<Self> {
        system_program("Xvfb", "xvfb")?;
        let mut xvfb = Command::new("Xvfb");
        // It picks a free display and prints its number. Keys do not repeat.
        xvfb.args(["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-r"]);
        let mut server = super::Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        let display = format!(":{}", number.trim());
        let (connection, _) = RustConnection::connect(Some(&display))?;
        Ok(Self { display, connection, _server: server })
    }

    /// Gives the focus to the topmost window, as a window manager would. False if there is none.
    pub fn focus(&self) -> Result<bool> {
        let root = self.connection.setup().roots[0].root;
        for window in self.connection.query_tree(root)?.reply()?.children.into_iter().rev() {
            let attributes = self.connection.get_window_attributes(window)?.reply();
            if attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE) {
                self.connection.set_input_focus(InputFocus::PARENT, window, 0_u32)?.check()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn set(&self, code: u8, down: bool) -> Result<()> {
        let event = if down { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT };
        Ok(self.connection.xtest_fake_input(event, code, 0, 0, 0, 0, 0)?.check()?)
    }
}
