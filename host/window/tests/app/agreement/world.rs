//! The lists and the discs that come and go.

use crate::discs::{Disc, HARBOUR_1, HARBOUR_2, QUAY};

pub const DISCS: [Disc; 3] = [HARBOUR_1, HARBOUR_2, QUAY];

/// Something to tick. It writes one word, at an address that only the other values of its map write to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cheat {
    /// Its title, or its label. Within a game no other has it.
    pub name: &'static str,
    pub address: u32,
    pub value: u32,
}

impl Cheat {
    pub fn is_for_one_revision(self) -> bool {
        self == BLUR || WIDE.contains(&self)
    }
}

const fn cheat(name: &'static str, offset: u32, value: u32) -> Cheat {
    Cheat { name, address: 0x30_0000 + offset, value }
}

const FUEL: Cheat = cheat("Fuel", 0, 100);
/// It is in two lists.
const GOLD: Cheat = cheat("Gold", 0x14, 999);
/// The values of one map.
pub const CARS: [Cheat; 2] = [cheat("Taxi", 0x20, 0x83), cheat("Stinger", 0x20, 0x84)];
/// These fold into one cheat.
const CARGO: [Cheat; 4] =
    [cheat("Rope", 0x40, 9), cheat("Flare", 0x44, 9), cheat("Oar", 0x48, 9), cheat("Net", 0x4C, 9)];
const GHOST: Cheat = cheat("Ghost", 0x100, 1);
const FLY: Cheat = cheat("Fly", 0x200, 1);
const BLUR: Cheat = cheat("Blur", 0x300, 1);
/// Namesakes in two lists of one game, in two revisions, and in another game.
const LIVES: [Cheat; 2] = [cheat("Lives", 0x400, 5), cheat("Lives", 0x404, 5)];
const WIDE: [Cheat; 2] = [cheat("Wide", 0x500, 0x3F40), cheat("Wide", 0x504, 0x3F40)];
const QUAY_FUEL: Cheat = cheat("Fuel", 0x600, 100);

pub fn cheats() -> Vec<Cheat> {
    [&[FUEL, GOLD, GHOST, FLY, BLUR, QUAY_FUEL][..], &CARS, &CARGO, &LIVES, &WIDE].concat()
}

pub struct List {
    pub file: String,
    pub text: String,
}

/// Every list. Of those in one group, only one is read at a time.
pub fn lists() -> Vec<Vec<List>> {
    const MASTER_CODE: &str = "Mastercode\n90100100 0C040000\n";
    let harbour = format!(
        "Harbour Run /ID SLUS_200.62\"\n[Car]\n83=Taxi\n84=Stinger\n\n{MASTER_CODE}{}\
         Drive\n20300020 000000$Car\n\nCargo Codes\n{}",
        codes(&[FUEL, GOLD]),
        codes(&CARGO)
    );
    let list = |file: &str, rest: String| List { file: file.into(), text: format!("\"{rest}") };
    let more = format!("Harbour Run Plus /ID SLUS_200.62\"\n{}", codes(&[GOLD, LIVES[0]]));
    let other = format!("Harbour Run Deluxe /ID SLUS_200.62\"\n{}", codes(&[LIVES[1]]));
    let quay = "Quay Racer /ID SLES_999.01\"\nMastercode\n90100200 0C040010\n";
    vec![
        vec![list("harbour.txt", harbour)],
        vec![list("plus.txt", more), list("deluxe.txt", other)],
        vec![list("hooked.txt", format!("Extras\"\n{MASTER_CODE}{}", codes(&[GHOST])))],
        vec![list("titled.txt", format!("Harbour Run (USA)\"\n{}", codes(&[FLY])))],
        vec![list("quay.txt", format!("{quay}{}", codes(&[QUAY_FUEL])))],
        vec![pnach("wide", HARBOUR_1, WIDE[0])],
        vec![pnach("wide", HARBOUR_2, WIDE[1])],
        vec![pnach("blur", HARBOUR_2, BLUR)],
    ]
}

fn codes(cheats: &[Cheat]) -> String {
    let code =
        |Cheat { name, address, value }: &Cheat| format!("{name}\n2{address:07X} {value:08X}\n");
    cheats.iter().map(code).collect()
}

fn pnach(folder: &str, disc: Disc, Cheat { name, address, value }: Cheat) -> List {
    let patch = format!("patch=1,EE,{address:08X},word,{value:08X}");
    List {
        file: format!("{folder}/{}.pnach", disc.name()),
        text: format!("gametitle=Harbour Run ({folder})\n[{name}]\n{patch}\n"),
    }
}
