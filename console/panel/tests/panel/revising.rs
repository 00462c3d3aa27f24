//! Changing the plan of a game that is running.

use crate::launch::*;
use bytemuck::{Zeroable, cast_slice_mut};
use ps2cheat_abi::resident::GameHeader;
use ps2cheat_engine::{Conditions, Memory, RAM_SIZE, RamImage, Runner, Width};
use ps2cheat_handover::catalogue::{self, PackedSelection, Tick};
use ps2cheat_handover::{Plans, Revision, Unfit};

const LIST: &str = "\"Quay /ID TEST_000.01\"
Patch\n20300000 00000001
Latched\nD0300010 00000001\n20300004 00000002
Once\nA0300008 00000003
Delayed\nB0000000 00000002\n2030000C 00000004
Many\n40310000 00800001\n00000005 00000000
";
const PATCH: u16 = 0;
const LATCHED: u16 = 1;
const MANY: u16 = 4;

struct Running {
    installed: Installed,
    catalogue: Vec<u32>,
    ram: Vec<u8>,
    used: usize,
}

impl Running {
    /// With all but the last cheat on, and another game behind it.
    fn start() -> Self {
        let mut lists = lists(LIST);
        lists[0].add_all();
        lists[0].choices.pop();
        let mut launch = launch(armed(&lists));
        assert!(launch.arm_also(armed(&lists)));
        let installed = Installed::of(&launch);
        let used = Installed::index(installed.setup.games_end);
        Self { catalogue: installed.catalogue(), installed, ram: vec![0; RAM_SIZE as usize], used }
    }

    fn runner(words: &mut [u32], game: GameHeader) -> Runner<'_> {
        let (operations, rest) =
            words[size_of::<GameHeader>() / 4..].split_at_mut(game.operation_words as usize);
        Runner::new(operations, cast_slice_mut(&mut rest[..3 * game.journal_records as usize]))
    }

    /// The four words that the cheats write, after a pass.
    fn pass(&mut self) -> [u32; 4] {
        let game = self.installed.game();
        let mut ram = RamImage::new(&mut self.ram).unwrap();
        Self::runner(&mut self.installed.words, game).pass(&mut ram, &Conditions::default());
        [0, 4, 8, 12].map(|offset| ram.load(0x30_0000 + offset, Width::Word))
    }

    fn toggle(&mut self, entry: u16, spare_words: usize) -> Result<(), Unfit> {
        let (catalogue, mut ledger) = catalogue::open(&mut self.catalogue).unwrap();
        let mut room = vec![Tick::zeroed(); ledger.room()];
        let mut selection = PackedSelection::new(catalogue, &mut room, ledger.ticks());
        match selection.is_on(entry) {
            true => selection.remove(selection.chosen(entry)),
            false => selection.add(entry, None).unwrap(),
        }
        let mut plans =
            Plans { words: &mut self.installed.words[..self.used + spare_words], used: self.used };
        let revision =
            Revision::new(&catalogue, [ledger.ticks(), selection.ticks()], &mut plans, false)?;
        let checksum = revision.commit(&mut plans, &mut RamImage::new(&mut self.ram).unwrap());
        self.used = plans.used;
        ledger.record(selection.ticks(), checksum);
        Ok(())
    }

    fn other_game(&self) -> Vec<u32> {
        self.installed.words[self.installed.game().bytes() as usize / 4..self.used].into()
    }
}

#[test]
fn only_the_cheat_that_changes_is_put_back_or_started() {
    let mut game = Running::start();
    game.ram[0x30_0000..][..17]
        .copy_from_slice(&[7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
    game.pass();
    game.pass();
    assert_eq!(game.pass(), [1, 2, 3, 4]);
    game.ram[0x30_0008..][..9].copy_from_slice(&[9, 0, 0, 0, 0, 0, 0, 0, 0]);

    game.toggle(PATCH, 0).unwrap();
    assert_eq!(game.pass(), [7, 2, 9, 4]);
    game.toggle(LATCHED, 0).unwrap();
    assert_eq!(game.pass(), [7, 8, 9, 4]);
}

#[test]
fn a_plan_grows_and_shrinks_in_front_of_another_and_keeps_its_checksum() {
    let mut game = Running::start();
    let other = game.other_game();
    let before = game.installed.words.clone();
    assert_eq!(game.toggle(MANY, 100), Err(Unfit::TooMuch));
    assert!(game.installed.words == before);
    for entry in [MANY, PATCH, MANY, PATCH] {
        game.pass();
        game.toggle(entry, 1000).unwrap();
        assert_eq!(game.other_game(), other);
        // This is how the core checks a plan when a program starts.
        let header = game.installed.game();
        let mut words = game.installed.words.clone();
        Running::runner(&mut words, header).rewind();
        assert_eq!(
            header.sum(&words[size_of::<GameHeader>() / 4..][..header.plan_words() as usize]),
            header.checksum
        );
    }
}
