//! The window.

#![cfg_attr(windows, windows_subsystem = "windows")]

#[cfg(not(target_family = "wasm"))]
fn main() -> eframe::Result {
    eframe::run_ui_native("ps2cheat", eframe::NativeOptions::default(), |ui, _| {
        ui.heading("ps2cheat");
    })
}

#[cfg(target_family = "wasm")]
fn main() {}
