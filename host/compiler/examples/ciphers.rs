//! Measures how well ciphers are recognised, on the cheats of a raw list.
//!
//! `cargo run --release -p ps2cheat-compiler --example ciphers -- LIST`

use ps2cheat_cipher::encipher::Printer;
use ps2cheat_compiler::{Cipher, Library, LibraryReader, Options, Provenance};
use ps2cheat_engine::Line;
use ps2cheat_list::CheatList;
use std::error::Error;

const CHEATS: usize = 4000;
/// The most that are taken of one game, so that many games have a part.
const OF_ONE_GAME: usize = 60;

#[derive(Default)]
struct Guesses {
    right: usize,
    refused: usize,
    wrong: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("give a list of raw cheats")?;
    let seed = arguments.next().map_or(Ok(1), |seed| seed.parse())?;
    let mut games = Library::from_file(&path, &std::fs::read(&path)?)?.lists;
    fastrand::Rng::with_seed(seed).shuffle(&mut games);

    println!("Right / refused / wrong\n");
    println!(
        "| Cipher | Whole lists | Lone cheats | Lone, wrong cipher named |\n|---|---|---|---|"
    );
    for printer in Printer::ALL {
        let wrong_name = if printer == Printer::CodeBreaker7 { Cipher::Ar2 } else { Cipher::Cb7 };
        let mut tallies: [Guesses; 3] = Default::default();
        for cheats in lists(&games, printer) {
            tallies[0].add(&cheats, printer, None);
            for cheat in cheats.chunks(1) {
                tallies[1].add(cheat, printer, None);
                tallies[2].add(cheat, printer, Some(wrong_name));
            }
        }
        let cells =
            tallies.map(|tally| format!("{} / {} / {}", tally.right, tally.refused, tally.wrong));
        println!("| {printer:X?} | {} |", cells.join(" | "));
    }
    Ok(())
}

/// The first usable cheats of each game that the device can hold, up to [`CHEATS`] in all.
fn lists(games: &[CheatList], printer: Printer) -> Vec<Vec<Vec<Line>>> {
    let mut lists = Vec::new();
    let mut left = CHEATS;
    for game in games {
        let cheats = game.cheats().map(|(_, cheat)| cheat);
        let plain = cheats.filter(|cheat| cheat.fault.is_none() && cheat.references.is_empty());
        let printable = plain.filter(|cheat| printer.print(&cheat.lines).is_some());
        let list: Vec<_> = printable.take(OF_ONE_GAME.min(left)).map(|c| c.lines.clone()).collect();
        left -= list.len();
        lists.extend((!list.is_empty()).then_some(list));
    }
    lists
}

impl Guesses {
    fn add(&mut self, cheats: &[Vec<Line>], printer: Printer, cipher: Option<Cipher>) {
        let mut text = "\"Game\"\n".to_owned();
        for (number, cheat) in cheats.iter().enumerate() {
            text += &format!("Cheat {number}\n");
            for line in printer.print(cheat).unwrap_or_default() {
                text += &format!("{line}\n");
            }
        }
        let options = Options { cipher, ..Options::default() };
        let mut loader = LibraryReader::new(&options);
        let read =
            loader.add("list", text.as_bytes(), Provenance::Named).and_then(|()| loader.finish());
        let game = read.map(|mut library| library.lists.remove(0)).unwrap_or_default();
        for (number, raw) in cheats.iter().enumerate() {
            let title = format!("Cheat {number}");
            match game
                .entries
                .iter()
                .find(|entry| entry.title == title)
                .and_then(|entry| entry.cheat())
            {
                Some(cheat) if cheat.fault.is_some() => self.refused += 1,
                Some(cheat) if cheat.lines == *raw => self.right += 1,
                read => {
                    eprintln!(
                        "{printer:X?}: {raw:08X?} is read as {:08X?}",
                        read.map(|c| &c.lines)
                    );
                    self.wrong += 1;
                }
            }
        }
    }
}
