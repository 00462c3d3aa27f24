//! The menu's main paths. The rest of its logic is tested on the PC, in `console/menu/tests`.

mod choosing;
mod consoles;
mod devices;
mod handing_over;
mod remembering;
