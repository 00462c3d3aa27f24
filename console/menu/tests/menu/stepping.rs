//! The same presses give the same values in this menu and in the in-game menu.

use crate::player::{Buttons as B, Player, harbour};
use bytemuck::Zeroable;
use fastrand::Rng;
use ps2cheat_abi::map::OVERLAY;
use ps2cheat_handover::catalogue::{self, PackedSelection, Tick};
use ps2cheat_handover::{Kernel, Launch, ResidentCode};
use ps2cheat_panel::input::Press;
use ps2cheat_panel::{Bookmark, COLUMNS, InGameMenu, PanelRow, ROWS, Switching};

const DIALLING: [B; 9] =
    [B::LEFT, B::RIGHT, B::UP, B::DOWN, B::L1, B::R1, B::L2, B::R2, B::TRIANGLE];

/// A list whose one cheat is called Set, and whether its value is a number. The first value fits the
/// cheat, and others may not.
fn random_list(rng: &mut Rng) -> (String, bool) {
    let (values, address) = match rng.u8(..4) {
        0 => (format!("range 0 to {} step {}", rng.u32(1..600), rng.u32(1..60)), "00300000"),
        1 => (format!("range -{} to {} default 0", rng.u32(..30), rng.u32(..99999)), "20300000"),
        2 => (format!("range -1.5 to {}.0 step 0.25", rng.u32(..40)), "20300000"),
        _ => {
            let mut lines = String::from("00=First");
            for number in 1..rng.u32(1..7) {
                lines += &format!("\n{:X}=Value {number}", number << (8 * rng.u32(..2)));
            }
            (lines, "00300000")
        }
    };
    let list = format!("\"G /ID TEST_000.01\"\n[V]\n{values}\n\nSet\n{address} $V\n");
    (list, values.starts_with("range"))
}

/// Launches with the in-game menu on, after `presses` on the cheat.
fn launch_after(list: &str, presses: &[B]) -> Launch {
    let mut player = Player::new(list, harbour());
    player.option("In-game menu").choose(&["For this game"]).press(&[B::CIRCLE; 2]).go("Set");
    for &button in presses {
        player.hold(button, 1).settle();
    }
    player.play()
}

fn catalogue_of(launch: &Launch) -> Vec<u32> {
    let kernel = Kernel { table: 1, ..Kernel::default() };
    let blocks = launch.memory_image(ResidentCode::default(), kernel).into_iter();
    let below_overlay = blocks.filter(|block| block.address < OVERLAY);
    below_overlay.max_by_key(|block| block.address).unwrap().words
}

/// What is on after `presses` in the in-game menu of `launch`.
fn ticks_after(launch: &Launch, presses: &[B]) -> Vec<Tick> {
    let mut words = catalogue_of(launch);
    let (catalogue, ledger) = catalogue::open(&mut words).unwrap();
    let mut room = vec![Tick::zeroed(); ledger.room()];
    let selection = PackedSelection::new(catalogue, &mut room, ledger.ticks());
    let mut menu =
        InGameMenu::new(selection, ledger.ticks(), Switching::default(), Bookmark::default());
    for &button in presses {
        menu.draw(&mut [PanelRow::BLANK; ROWS], COLUMNS);
        menu.press(Press { button, is_repeat: false });
    }
    menu.ticks().into()
}

#[test]
fn both_menus_step_and_dial_to_the_same_values() {
    let mut moved = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (list, is_number) = random_list(rng);
        let mut presses = vec![B::CROSS];
        if is_number {
            presses.extend((0..rng.u8(..12)).map(|_| DIALLING[rng.usize(..DIALLING.len())]));
        }
        presses.push(B::CROSS);
        let untouched = launch_after(&list, &[]);
        if ticks_after(&untouched, &presses).is_empty() {
            // The number is too large for the cheat, and the lowest is not.
            presses.extend([B::L2, B::CROSS]);
        }
        presses.extend((0..rng.u8(..12)).map(|_| if rng.bool() { B::LEFT } else { B::RIGHT }));
        let in_main_menu = ticks_after(&launch_after(&list, &presses), &[]);
        assert_eq!(ticks_after(&untouched, &presses), in_main_menu, "{list}{presses:?}");
        moved += usize::from(in_main_menu[0].pick != 0);
    }
    assert!(moved > 50, "only {moved} values left their first");
}
