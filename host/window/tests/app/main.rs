//! The app, used as its users use it: the window by its labels and keys, and the page in Chromium.

mod agreement;
mod browser;
mod cards;
mod choices;
mod discs;
mod for_all;
mod games;
mod menu;
mod page;
mod paste;
mod pcsx2;
mod stats;
mod upgrade;
mod user;

// The console menu's own test harness, of which only a part is needed here.
#[allow(dead_code)]
#[path = "../../../../console/menu/tests/menu/console.rs"]
mod console;
#[allow(dead_code)]
#[path = "../../../../console/menu/tests/menu/picture.rs"]
mod picture;
#[allow(dead_code)]
#[path = "../../../../console/menu/tests/menu/player.rs"]
mod player;

/// Two games: one with a value map and a fault, and one whose cheats fold.
const LISTS: &str = "\"Harbour Run /ID SLUS_200.62\"
[Car]
83=Ferry Taxi
84=Stinger

[Coins]
range 0 to 5000

Spawn a Car
20275FB4 2404$Car
Set Money
20276000 $Coins
Fuel
20276004 00000064
Crooked
20276002 00000001

\"Pier Fishing /ID SLES_500.01\"
Cargo Codes
Have Rope
10277000 00006301
Have Flare
10277008 00006302
Have Oar
10277010 00006303
Have Net
10277018 00006304
";

/// An editor of a save that [`save`] makes.
const EDITOR: &str = "Harbour Run\n[Boat]\n01=Skiff\n02=Tug\n\nINT:110:Gold\nU8 $Boat:114:Boat\n\
    RECORD:20:Which sailor (1-3)\nU8:140:Rowing\n";

/// A save with `gold`, a decoy for that, and the sum of its bytes at its end.
fn save(gold: u16, decoy: u16) -> Vec<u8> {
    let mut bytes = vec![0xEE; 0x400];
    bytes[0x10..0x12].copy_from_slice(&gold.to_le_bytes());
    bytes[0x14] = 1;
    bytes[0x200..0x202].copy_from_slice(&decoy.to_le_bytes());
    summed(bytes)
}

fn summed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(0x400);
    let sum: u32 = bytes.iter().copied().map(u32::from).sum();
    bytes.extend(sum.to_le_bytes());
    bytes
}
