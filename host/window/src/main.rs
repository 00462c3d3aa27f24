//! The window. Files that are named on its command line count as dropped on it.

#![cfg_attr(windows, windows_subsystem = "windows")]

use eframe::egui::{IconData, ViewportBuilder};
use ps2cheat_app::{App, Platform};
use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().skip(1).any(|argument| argument.as_encoded_bytes().starts_with(b"-")) {
        eprintln!(
            "ps2cheat-window takes files and folders to open, and no options. The command is ps2cheat."
        );
        return ExitCode::from(2);
    }
    let viewport = ViewportBuilder::default()
        .with_inner_size([1100.0, 720.0])
        .with_min_inner_size([640.0, 480.0])
        .with_icon(IconData::default())
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, Platform::of_user());
        app.take_files(std::env::args_os().skip(1).flat_map(std::path::absolute).collect());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    let Err(error) = eframe::run_native("ps2cheat", options, create) else {
        return ExitCode::SUCCESS;
    };
    let message = format!("The window cannot be opened: {error}. It needs OpenGL 2.");
    eprintln!("{message}");
    // Windows has no console for that to be seen in.
    if cfg!(windows) {
        rfd::MessageDialog::new().set_title("ps2cheat").set_description(message).show();
    }
    ExitCode::FAILURE
}
