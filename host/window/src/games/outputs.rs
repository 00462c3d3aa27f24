//! Writing the menu and other programs' files.

use super::{Dialog, Games};
use crate::jobs::write::{WriteExports, WriteMenu};
use crate::platform::{IS_WEB, WantedFiles};
use crate::settings::{Settings, typed_path};
use crate::shell::Shell;
use crate::widgets::{PathField, dialog, field, shortcut};
use eframe::egui::{Button, Checkbox, CollapsingHeader, Context, Key, Ui};
use ps2cheat_compiler::Recipient;
use std::path::PathBuf;

const MENU_NAME: &str = "CHEATS.ELF";
const WRITING: &str = "Writing";
const VERB: &str = if IS_WEB { "Download" } else { "Write" };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Menu,
    Opl,
    Pnach,
    Phone,
}

/// The dialog that says where a result goes.
pub struct Output {
    product: Product,
    wants_focus: bool,
}

impl Games {
    pub(super) fn show_outputs(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let buttons = [
            (
                Product::Menu,
                format!("{VERB} {MENU_NAME}…"),
                "A menu for your PS2, with these cheats already ticked (Ctrl+S)",
                Key::S,
            ),
            (
                Product::Opl,
                "For OPL…".into(),
                "The ticked cheats, as files for Open PS2 Loader (Ctrl+L)",
                Key::L,
            ),
            (
                Product::Pnach,
                "For PCSX2…".into(),
                "The ticked cheats, as pnach files (Ctrl+E)",
                Key::E,
            ),
            (
                Product::Phone,
                "For AetherSX2…".into(),
                "The ticked cheats, for AetherSX2, NetherSX2 or PCSX2 1.6 (Ctrl+H)",
                Key::H,
            ),
        ];
        let is_free = !shell.tasks.has(WRITING);
        ui.horizontal_wrapped(|ui| {
            for (product, title, hint, key) in buttons {
                let button = ui.add_enabled(is_free, Button::new(title)).on_hover_text(hint);
                if button.clicked() || is_free && shortcut(ui, key) {
                    #[cfg(not(target_family = "wasm"))]
                    self.suggest_place(product, &mut shell.settings);
                    self.dialog = Some(Dialog::Output(Output { product, wants_focus: true }));
                }
            }
            #[cfg(not(target_family = "wasm"))]
            super::play::show_button(ui, self.open.as_ref().map(|open| &open.row), shell);
        });
    }

    /// Fills in the usual place for `product`, unless the user has named one before.
    #[cfg(not(target_family = "wasm"))]
    fn suggest_place(&self, product: Product, settings: &mut Settings) {
        use crate::platform;
        use ps2cheat_files::collection::opl_folder_of;
        if !product.path()(settings).is_empty() {
            return;
        }
        let drive = self.rows.iter().find_map(|row| opl_folder_of(row.image.as_deref()?));
        let usual = match product {
            Product::Menu => {
                Some(drive.map_or_else(platform::usual_folder, PathBuf::from).join(MENU_NAME))
            }
            Product::Opl => drive.map(PathBuf::from),
            Product::Pnach => platform::pnach_folder(settings),
            Product::Phone => Some(platform::usual_folder().join("AetherSX2 cheats")),
        };
        *product.path()(settings) = usual.unwrap_or_default().display().to_string();
    }
}

impl Product {
    fn path(self) -> fn(&mut Settings) -> &mut String {
        match self {
            Self::Menu => |settings| &mut settings.menu_file,
            Self::Opl => |settings| &mut settings.opl_folder,
            Self::Pnach => |settings| &mut settings.pnach_folder,
            Self::Phone => |settings| &mut settings.phone_folder,
        }
    }

    fn path_field(self) -> PathField {
        let (name, hint, wanted) = match self {
            Self::Menu => ("File", "", WantedFiles::NewFile(MENU_NAME)),
            Self::Opl => ("OPL's folder", "The one that has DVD and CD", WantedFiles::Folder),
            Self::Pnach => {
                ("Cheats folder", "PCSX2 shows it under Settings > Folders", WantedFiles::Folder)
            }
            Self::Phone => {
                ("Folder", "Any folder, or PCSX2 1.6's cheats folder", WantedFiles::Folder)
            }
        };
        PathField { name, hint, wanted, text: self.path(), then: |_| {} }
    }

    /// The dialog's title, and what it says.
    fn explanation(self) -> (&'static str, &'static str) {
        match self {
            Self::Menu => (
                "A menu for your PS2",
                "It has all of these games, with your ticks already made. Copy it to a USB stick or a memory \
                 card and start it on the PS2, for instance with wLaunchELF.",
            ),
            Self::Opl => (
                "Files for OPL",
                "Each game with ticks gets a file, for the CHT folder beside OPL's DVD and CD folders. In OPL, \
                 switch cheats on in the game's Cheat Settings.",
            ),
            Self::Pnach => (
                "Files for PCSX2",
                "Each game with ticks gets a file, for PCSX2's cheats folder. In PCSX2, open the game's \
                 Properties, and under Cheats tick Enable Cheats and each of them.",
            ),
            Self::Phone => (
                "Files for AetherSX2, NetherSX2 and PCSX2 1.6",
                "Each game with ticks gets a file, and everything in it is always on. Copy the files to the \
                 emulator's cheats folder, or import one from the game's Patch Codes, and enable patch codes.",
            ),
        }
    }
}

impl Output {
    /// False once it is closed.
    pub fn show(&mut self, context: &Context, shell: &mut Shell) -> bool {
        let (title, explanation) = self.product.explanation();
        dialog(context, title, 560.0, |ui| {
            ui.label(explanation);
            let mut is_confirmed = !IS_WEB && self.product.path_field().show(ui, shell);
            if self.product == Product::Menu {
                let has_loader = shell.settings.menu != Default::default();
                let section =
                    CollapsingHeader::new("For games on a drive").default_open(has_loader);
                section.show(ui, |ui| show_loader(ui, shell));
            }
            let path = typed_path(if IS_WEB {
                MENU_NAME
            } else {
                self.product.path()(&mut shell.settings)
            });
            let mut is_cancelled = false;
            ui.horizontal(|ui| {
                let confirm = ui.add_enabled(path.is_some(), Button::new(VERB));
                if ui.is_enabled() && std::mem::take(&mut self.wants_focus) {
                    confirm.request_focus();
                }
                is_confirmed |= confirm.clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
            match path {
                Some(path) if is_confirmed => self.write(path, shell),
                _ => return !is_cancelled,
            }
            false
        })
    }

    fn write(&self, path: PathBuf, shell: &mut Shell) {
        let Settings { sources, choices, menu: options, .. } = shell.settings.clone();
        shell.clear_messages();
        let recipient = match self.product {
            Product::Menu => {
                return shell.ask(
                    WRITING,
                    WriteMenu { sources, choices, options, path },
                    |_, ()| {},
                );
            }
            Product::Opl => Recipient::Opl,
            Product::Pnach => Recipient::Pcsx2,
            Product::Phone => Recipient::AetherSx2,
        };
        shell.ask(WRITING, WriteExports { sources, choices, recipient, folder: path }, |_, ()| {});
    }
}

fn show_loader(ui: &mut Ui, shell: &mut Shell) {
    ui.weak("The menu starts a disc, or a loader such as OPL. It looks for that in the usual places, and here:");
    ui.horizontal(|ui| {
        let name = "Its path on the PS2";
        ui.label(name);
        field(ui, name, &mut shell.settings.menu.boot_path, "mc0:/APPS/OPL.ELF", f32::INFINITY);
    });
    let loader = PathField {
        name: "Or include it in the ELF",
        hint: "No loader is chosen",
        wanted: WantedFiles::File,
        text: |settings| &mut settings.menu.loader,
        then: |_| {},
    };
    loader.show(ui, shell);
    let menu = &mut shell.settings.menu;
    if !menu.loader.is_empty() && ui.button("Remove the loader").clicked() {
        menu.loader.clear();
    }
    let has_loader = !menu.boot_path.is_empty() || !menu.loader.is_empty();
    ui.add_enabled(
        has_loader,
        Checkbox::new(&mut menu.starts_by_itself, "Start it after two seconds"),
    );
}
