//! How often the search for checksums finds planted ones, how often it finds one where there is
//! none, and how long it takes.
//!
//! A planted checksum counts as found if, after an edit, the save is byte for byte what its game
//! would have written.

use super::planted::{PlantedFamily, PlantedGame, PlantedLayout, play, save_like};
use fastrand::Rng;
use ps2cheat_stat::checksum::{find, repair};
use ps2cheat_stat::{ChecksumSurvey, ChecksumVerdict, SearchedFile};
use std::time::Instant;

/// Games for each cell of the table.
const GAMES: usize = 20;
const RANDOM_FILES: usize = 1000;
const SAVE_LIKE_FILES: usize = 1000;
const PAIRS: usize = 300;

pub fn run() {
    planted(&mut Rng::with_seed(11));
    unplanted(&mut Rng::with_seed(12));
    random_files();
    times(&mut Rng::with_seed(13));
}

/// A multiple of 16 from 1 to 64 KB, with each power of two as likely as the next.
fn length(random: &mut Rng) -> usize {
    (2f64.powf(10.0 + 6.0 * random.f64()) as usize).next_multiple_of(16)
}

fn planted(random: &mut Rng) {
    println!(
        "\nOf {GAMES} games each, from one save and from two: right (+ held up) (? wrong, and told that it is not known) (! wrong, and not told)\n"
    );
    println!(
        "| Stored | Sum or XOR, 32 bits | CRC-32 | Sum or XOR, 16 bits | CRC-16 |\n|---|---|---|---|---|"
    );
    for layout in PlantedLayout::ALL {
        let mut cells = Vec::new();
        for family in PlantedFamily::ALL {
            let mut tallies = [BenchTally::default(), BenchTally::default()];
            for _ in 0..GAMES {
                let length = length(random);
                let game = PlantedGame::new(random, layout, family, length);
                let first = game.sealed(save_like(random, game.length));
                let mut body = first[0].bytes.to_vec();
                play(random, &mut body, game.stat());
                let second = game.sealed(body);
                tallies[0].count(&game, &second, &[]);
                tallies[1].count(&game, &second, &[first]);
            }
            cells.push(tallies.map(|tally| tally.cell()).join(", "));
        }
        println!("| {} | {} |", layout.name(), cells.join(" | "));
    }
}

#[derive(Default)]
struct BenchTally {
    right: usize,
    asked: usize,
    told: usize,
    wrong: usize,
}

impl BenchTally {
    fn count(&mut self, game: &PlantedGame, save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) {
        let stat = game.stat()..game.stat() + 2;
        let survey = ChecksumSurvey::new(save, earlier, &[stat]);
        let verdict = survey.verdict(&[]);
        let mut edited = save.to_vec();
        edited[0].bytes[game.stat()] ^= 0x5A;
        let expected = game.sealed(edited[0].bytes.to_vec());
        repair(&survey.rules(), save, &mut edited, false);
        if verdict.is_in_doubt() {
            self.asked += 1;
        } else if edited.iter().zip(&expected).all(|(own, wanted)| *own.bytes == *wanted.bytes) {
            self.right += 1;
        } else if verdict.is_sure() {
            self.wrong += 1;
        } else {
            self.told += 1;
        }
    }

    fn cell(&self) -> String {
        let more =
            |sign: &str, count| if count > 0 { format!(" {sign}{count}") } else { String::new() };
        let others = [more("+", self.asked), more("?", self.told), more("!", self.wrong)];
        format!("{}{}", self.right, others.concat())
    }
}

fn alone(bytes: Vec<u8>) -> Vec<SearchedFile> {
    vec![SearchedFile { name: "data".into(), bytes: bytes.into() }]
}

fn verdict(bytes: Vec<u8>, earlier: &[Vec<SearchedFile>]) -> ChecksumVerdict {
    ChecksumSurvey::new(&alone(bytes), earlier, &[]).verdict(&[])
}

/// Prints how many of `verdicts` have a checksum, and how many hold an edit up.
fn row(name: &str, verdicts: &[ChecksumVerdict]) {
    let found = verdicts.iter().filter(|verdict| !verdict.kept.is_empty()).count();
    let held_up = verdicts.iter().filter(|verdict| verdict.is_in_doubt()).count();
    println!("| {} {name} | {found} | {held_up} |", verdicts.len());
}

fn repeated(count: usize, search: impl FnMut() -> ChecksumVerdict) -> Vec<ChecksumVerdict> {
    std::iter::repeat_with(search).take(count).collect()
}

fn unplanted(random: &mut Rng) {
    println!("\n| Files with no checksum | Found | Held up |\n|---|---|---|");
    let singles = repeated(SAVE_LIKE_FILES, || {
        let length = length(random);
        verdict(save_like(random, length), &[])
    });
    row("save-like", &singles);
    // A random number in the header cannot be told from a checksum of an unknown kind.
    for (name, random_bytes) in [("save-like pairs", 0), ("such pairs with a random word", 4)] {
        let pairs = repeated(PAIRS, || {
            let length = length(random);
            let first = save_like(random, length);
            let mut second = first.clone();
            play(random, &mut second, length / 2);
            random.fill(&mut second[8..][..random_bytes]);
            verdict(second, &[alone(first)])
        });
        row(name, &pairs);
    }
}

fn random_files() {
    let half = |seed| {
        let random = &mut Rng::with_seed(seed);
        repeated(RANDOM_FILES / 2, || {
            let mut bytes = vec![0; length(random)];
            random.fill(&mut bytes);
            verdict(bytes, &[])
        })
    };
    let halves = std::thread::scope(|scope| {
        let threads = [14, 15].map(|seed| scope.spawn(move || half(seed)));
        threads.map(|thread| thread.join().expect("the search does not panic"))
    });
    row("random", &halves.concat());
}

fn times(random: &mut Rng) {
    println!("\n| Save | One | Two | Four |\n|---|---|---|---|");
    for kilobytes in [10, 100, 1000] {
        let game =
            PlantedGame::new(random, PlantedLayout::Header, PlantedFamily::Crc32, kilobytes << 10);
        let mut saves = vec![game.sealed(save_like(random, game.length))];
        while saves.len() < 4 {
            let mut body = saves[0][0].bytes.to_vec();
            play(random, &mut body, game.stat());
            saves.push(game.sealed(body));
        }
        let times = [1, 2, 4].map(|count| {
            let start = Instant::now();
            std::hint::black_box(find(&saves[0], &saves[1..count]));
            format!("{} ms", start.elapsed().as_millis())
        });
        println!("| {kilobytes} KB | {} |", times.join(" | "));
    }
}
