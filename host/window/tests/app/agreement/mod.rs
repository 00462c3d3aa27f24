//! Files come, go and change places, lists are folded and unfolded, and cheats are ticked, all at random. The
//! command, the window and the console menu must agree throughout, and have just the ticks that were made.
//!
//! `PS2CHEAT_SEEDS=10..50` tries other seeds than the usual ones.

mod command;
mod world;

use crate::console::Console;
use crate::discs::Disc;
use crate::menu::Words;
use crate::player::{Buttons, Player};
use crate::user::User;
use command::{Inputs, ListedGame};
use fastrand::Rng;
use ps2cheat_list::{counted, plain_letter};
use std::collections::BTreeMap;
use std::env;
use std::ops::Range;
use std::path::PathBuf;
use world::{Cheat, DISCS};

const SEEDS: Range<u64> = 0..3;
const ROUNDS: usize = 10;

/// One person, who makes each tick both in the window and on the console.
struct Trial {
    random: Rng,
    user: User,
    /// It has the memory card.
    console: Console,
    inputs: Inputs,
    /// In the window's order.
    games: Vec<ListedGame>,
    /// Every tick, whether or not its list is read.
    ticks: Vec<Tick>,
}

#[derive(Clone, PartialEq)]
struct Tick {
    cheat: Cheat,
    /// The checksum of the game that it was made in, if its list is for one revision.
    revision: Option<String>,
}

impl Tick {
    fn new(cheat: Cheat, game: &ListedGame) -> Self {
        Self { cheat, revision: game.checksum.clone().filter(|_| cheat.is_for_one_revision()) }
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut trial = Self {
            random: Rng::with_seed(seed),
            user: User::new(),
            console: Console::default(),
            inputs: Inputs::default(),
            games: Vec::new(),
            ticks: Vec::new(),
        };
        for _ in 0..5 {
            trial.add_list();
        }
        trial
    }

    /// A list that is there already moves to the end.
    fn add_list(&mut self) {
        let mut group = self.random.choice(world::lists()).unwrap();
        let list = group.swap_remove(self.random.usize(..group.len()));
        println!("add {}", list.file);
        let path = self.user.write(&list.file, list.text);
        self.inputs.lists.retain(|known| *known != path);
        for other in group {
            self.remove_list(self.user.path(&other.file));
        }
        self.user.drops(std::slice::from_ref(&path));
        self.inputs.lists.push(path);
    }

    fn remove_list(&mut self, path: PathBuf) {
        if self.inputs.lists.contains(&path) {
            println!("remove {}", path.display());
            self.inputs.lists.retain(|known| *known != path);
            self.user.remove(path.display());
        }
    }

    fn toggle_disc(&mut self, disc: Disc) {
        println!("add or remove the disc {}", disc.name());
        let folder = self.user.path(&disc.name());
        if self.inputs.disc_folders.contains(&folder) {
            self.inputs.disc_folders.retain(|known| *known != folder);
            self.user.remove(folder.display());
        } else {
            self.user.write(&format!("{}/{}.iso", disc.name(), disc.title), disc.image());
            self.user.drops(std::slice::from_ref(&folder));
            self.inputs.disc_folders.push(folder);
        }
    }

    fn change_files(&mut self) {
        match self.random.u8(..10) {
            0..3 if self.inputs.lists.len() > 1 => {
                let path = self.random.choice(&self.inputs.lists).unwrap().clone();
                self.remove_list(path);
            }
            3..5 if self.inputs.disc_folders.is_empty() || self.random.bool() => {
                let disc = self.random.choice(DISCS).unwrap();
                self.toggle_disc(disc);
            }
            3..5 => {
                println!("remove all discs");
                for folder in std::mem::take(&mut self.inputs.disc_folders) {
                    self.user.remove(folder.display());
                }
            }
            5..7 => {
                println!("fold or unfold, and restart");
                self.inputs.is_unfolded ^= true;
                self.user.toggle_folding();
                self.user.restart();
            }
            _ => self.add_list(),
        }
    }

    fn list_games(&mut self) {
        self.games = self.inputs.games();
        self.games.sort_by_cached_key(|game| {
            let title: String = game.title.chars().map(plain_letter).collect();
            (title, game.serial.clone(), game.checksum.clone())
        });
    }

    fn ticks_in(&self, game: &ListedGame) -> Vec<Cheat> {
        game.cheats
            .iter()
            .copied()
            .filter(|&cheat| self.ticks.contains(&Tick::new(cheat, game)))
            .collect()
    }

    /// Opens `game` in a menu that has no ticks built in, with the memory card. The card remembers the revision
    /// that was played last, so a game of one revision needs its disc.
    fn open_with_card(&self, plain: &[u8], game: &ListedGame) -> Player {
        open_on_console(plain, self.console.clone(), game, disc_of(game))
    }

    /// Switches a few cheats of the game in `row`.
    fn tick(&mut self, row: usize, plain: &[u8]) {
        let game = &self.games[row];
        let mut player = self.open_with_card(plain, game);
        self.user.open_game("", row);
        for _ in 0..self.random.usize(1..4) {
            let cheat = *self.random.choice(&game.cheats).unwrap();
            println!("switch {} in {} {:?}", cheat.name, game.title, game.checksum);
            let tick = Tick::new(cheat, game);
            let is_on = self.ticks.contains(&tick);
            // A search for a label picks that value, so the cheat is switched off by its title.
            let search = if is_on && world::CARS.contains(&cheat) { "Drive" } else { cheat.name };
            self.ticks.retain(|other| {
                other.cheat.address != cheat.address || other.revision != tick.revision
            });
            self.ticks.extend((!is_on).then_some(tick));
            player.switch(search);
            if search == cheat.name {
                self.user.switch(search);
            } else {
                self.user.fill("Search cheats and values", search);
                self.user.click(search);
            }
        }
        self.console = player.press(&[Buttons::CIRCLE]).console.clone();
    }

    /// Checks what is shown, counted and played of the game in `row`.
    fn check_game(&mut self, row: usize, plain: &[u8], ticked: &[u8]) {
        let game = &self.games[row];
        println!("check {} {:?}", game.title, game.checksum);
        let ticks = self.ticks_in(game);
        self.user.open_game("", row);
        self.user.sees(&format!("Only ticked ({})", ticks.len()));
        assert_eq!(counts_in_rows(&self.user)[row], (ticks.len(), game.cheat_count));
        let disc = disc_of(game).filter(|_| !self.inputs.disc_folders.is_empty());
        assert_eq!(play(open_on_console(ticked, Console::default(), game, disc)), words(&ticks));

        // The disc and the card may know of more lists for the game than the PC does.
        let mut written = play(self.open_with_card(plain, game));
        for Tick { cheat, .. } in
            self.ticks.iter().filter(|tick| !game.cheats.contains(&tick.cheat))
        {
            written.retain(|&address, &mut value| (address, value) != (cheat.address, cheat.value));
        }
        assert_eq!(written, words(&ticks));
    }

    /// Checks that the window and the command write the same. Returns the menu.
    fn check_outputs(&mut self) -> Vec<u8> {
        let games = self.games.iter().map(|game| (game, self.ticks_in(game)));
        let selection: Vec<_> = games.filter(|(_, ticks)| !ticks.is_empty()).collect();
        let menu = self.user.write_menu();
        assert!(menu == self.inputs.build(&selection), "the menus differ:\n{}", self.user.text());
        let pnachs = self.user.export_for_pcsx2();
        if selection.is_empty() {
            assert!(pnachs.is_empty(), "{pnachs:?}");
            return menu;
        }
        assert_eq!(pnachs, self.inputs.convert("pnach", &selection));
        assert_eq!(self.user.export_for_opl(), self.inputs.convert("opl", &selection));
        let named = selection.iter().filter_map(|(game, ticks)| Some((pnach_name(game)?, ticks)));
        let expected = named.map(|(name, ticks)| (name + "_ps2cheat.pnach", words(ticks)));
        let written = pnachs.iter().map(|(name, text)| (name.clone(), patched(text)));
        assert_eq!(BTreeMap::from_iter(written), BTreeMap::from_iter(expected));
        menu
    }

    fn play_round(&mut self) {
        for _ in 0..self.random.usize(1..3) {
            self.change_files();
        }
        self.list_games();
        let mut rows: Vec<_> = (0..self.games.len()).collect();
        rows.retain(|&row| !self.games[row].cheats.is_empty());
        let Some(&ticked_row) = self.random.choice(&rows) else { return };
        self.user.sees(&format!("{}\n", counted(self.games.len(), "game")));
        self.user.sees_no("new codes");
        let plain = self.inputs.build(&[]);
        self.tick(ticked_row, &plain);
        let ticked = self.check_outputs();
        for row in rows {
            self.check_game(row, &plain, &ticked);
        }
    }
}

fn disc_of(game: &ListedGame) -> Option<Disc> {
    DISCS.into_iter().find(|disc| Some(disc.name()) == pnach_name(game))
}

/// Starts `elf` and opens `game`, by its `disc` or from the list of games.
fn open_on_console(elf: &[u8], console: Console, game: &ListedGame, disc: Option<Disc>) -> Player {
    let mut player = Player::starting(elf, console, disc);
    if disc.is_none() {
        let digits = game.serial.as_ref().map(|serial| &serial[5..]);
        let word = game.title.rsplit([' ', '(']).next().unwrap().trim_end_matches(')');
        player.open_game(digits.unwrap_or(word), game.checksum.as_deref().unwrap_or_default());
    }
    player
}

/// What the cheats of the open game write. The menu must have counted them rightly.
fn play(mut player: Player) -> Words {
    let subtitle = player.expect_no("new codes").subtitle();
    let written = player.written();
    let count = format!("{} on", written.len());
    assert!(subtitle.ends_with(&count) || subtitle.contains("another revision"), "{subtitle}");
    written
}

fn pnach_name(game: &ListedGame) -> Option<String> {
    Some(format!("{}_{}", game.serial.as_ref()?, game.checksum.as_ref()?))
}

fn words(ticks: &[Cheat]) -> Words {
    ticks.iter().map(|cheat| (cheat.address, cheat.value)).collect()
}

/// What a pnach writes.
fn patched(text: &str) -> Words {
    let mut words = Words::new();
    for patch in text.lines().filter_map(|line| line.strip_prefix("patch=1,EE,")) {
        let fields: Vec<_> = patch.split(',').collect();
        let [address, value] = [0, 2].map(|field| u32::from_str_radix(fields[field], 16).unwrap());
        words.insert(address & 0x0FFF_FFFF, value);
    }
    words
}

/// The ticks and the cheats that each row of the window's games counts.
fn counts_in_rows(user: &User) -> Vec<(usize, usize)> {
    let mut rows = Vec::new();
    for line in user.text().lines().skip_while(|line| *line != "Search games") {
        let count = |units: &[&str]| -> Option<usize> {
            let parts = line.split(" · ").filter_map(|part| part.split_once(' '));
            let counted = parts.filter(|(_, unit)| units.contains(unit));
            counted.map(|(number, _)| number.parse::<usize>().unwrap()).reduce(|sum, n| sum + n)
        };
        if !line.contains("  ·  ")
            && let Some(cheats) = count(&["cheat", "cheats", "unproven"])
        {
            rows.push((count(&["ticked"]).unwrap_or(0), cheats));
        }
    }
    rows
}

#[test]
fn the_command_the_window_and_the_menu_agree_and_keep_every_tick() {
    let seeds = env::var("PS2CHEAT_SEEDS").map_or(SEEDS, |text| {
        let (start, end) = text.split_once("..").expect("it is a range, such as 10..50");
        start.parse().unwrap()..end.parse().unwrap()
    });
    for seed in seeds {
        println!("seed {seed}");
        let mut trial = Trial::new(seed);
        for _ in 0..ROUNDS {
            trial.play_round();
        }
    }
}
