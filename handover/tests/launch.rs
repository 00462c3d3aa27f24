//! Which cheats run in which program, and what is refused.

use ps2cheat_abi::map::{HOLE_END, PLAN};
use ps2cheat_blob::{Cheat, Choice, Entry, Game, Item, Serial};
use ps2cheat_engine::{Conditions, Hook, Line, Memory, Programs, Width};
use ps2cheat_handover::{
    Caution, Controls, Executable, Launch, Picked, Refusal, ResidentCode, Route, plan,
};
use std::collections::BTreeMap;

const BASE: u32 = 0x10_0000;
/// The one word of the boot program.
const IN_BOOT: [u32; 2] = [BASE, 0x0C04_0000];
const MARKS: u32 = 0x30_0000;

fn boot_program() -> Executable {
    let header = [0x464C_457F, 0x1_0101, 0, 0, 0x8_0002, 1, BASE, 52, 0, 0, 0x20_0034, 1, 0];
    let words = [&header[..], &[1, 84, BASE, BASE, 4, 4, 7, 4], &IN_BOOT[1..]].concat();
    let file: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Executable::load(&mut file.as_slice(), "cdrom0:\\TEST_000.01;1").unwrap()
}

fn elsewhere(number: u32) -> [u32; 2] {
    [0x20_0000 + 4 * number, 0x0C05_0000 + number]
}

/// A list whose one cheat sets word `mark`.
fn list(mark: u32, serial: &str, signatures: &[[u32; 2]]) -> Game {
    let lines = vec![Line::new(0x2000_0000 | (MARKS + 4 * mark), 1)];
    let cheat = Item::Cheat(Cheat { lines, ..Cheat::default() });
    let mut game = Game { entries: vec![Entry::new("Mark", 0, cheat)], ..Game::default() };
    game.identity.serial = Serial::parse(serial);
    for &[address, word] in signatures {
        game.identity.hooks.push(Hook::Checked { address, word });
    }
    game
}

fn launch(games: &[Game], route: Route) -> Result<Launch, Refusal> {
    let choices = [Choice::new(0)];
    let lists: Vec<_> = games.iter().map(|game| Picked { game, choices: &choices }).collect();
    Launch::new(&lists, Controls::default(), route, boot_program())
}

#[derive(Default)]
struct Words(BTreeMap<u32, u32>);

impl Memory for Words {
    fn load(&mut self, address: u32, _: Width) -> u32 {
        self.0.get(&address).copied().unwrap_or(0)
    }

    fn store(&mut self, address: u32, _: Width, value: u32) {
        self.0.insert(address, value);
    }
}

/// The marks that a pass sets while `running` are found.
fn marks(launch: &Launch, running: u32) -> Vec<u32> {
    let mut memory = Words::default();
    if running != 0 {
        let conditions = Conditions { absent: Programs(running).others(), ..Conditions::default() };
        launch.plan.clone().runner().pass(&mut memory, &conditions);
    }
    memory.0.keys().map(|address| (address - MARKS) / 4).collect()
}

fn marks_with(launch: &Launch, signature: [u32; 2]) -> Vec<u32> {
    let found = launch.signatures.iter().find(|known| [known.address, known.word] == signature);
    marks(launch, found.expect("no signature is dropped").programs)
}

#[test]
fn on_a_compilation_each_list_runs_where_one_of_its_own_master_codes_is() {
    let mut random = fastrand::Rng::with_seed(3);
    for route in [Route::Direct, Route::Loader].repeat(50) {
        let owned: Vec<Vec<_>> = (0..random.usize(1..=20))
            .map(|_| (0..random.usize(1..4)).map(|_| elsewhere(random.u32(..30))).collect())
            .collect();
        let games: Vec<_> = (0..).zip(&owned).map(|(n, own)| list(n, "TEST-00001", own)).collect();
        let launch = launch(&games, route).unwrap();
        assert_eq!(marks(&launch, launch.rules.boot_programs), []);
        for &signature in owned.iter().flatten() {
            let owners = (0..).zip(&owned).filter(|(_, own)| own.contains(&signature));
            assert_eq!(marks_with(&launch, signature), Vec::from_iter(owners.map(|(n, _)| n)));
        }
    }
}

#[test]
fn a_list_without_a_master_code_is_for_the_boot_program_and_typed_codes_follow_the_first() {
    let games = [list(0, "", &[elsewhere(0)]), list(1, "TEST-00001", &[]), list(2, "", &[])];
    for route in [Route::Direct, Route::Loader] {
        let launch = launch(&games, route).unwrap();
        assert!(launch.rules.boot_name.starts_with(b"TEST_000.01\0"));
        assert_eq!(marks(&launch, launch.rules.boot_programs), [1]);
        assert_eq!(marks_with(&launch, elsewhere(0)), [0, 2]);
    }
}

#[test]
fn lists_that_are_all_for_the_boot_program_need_no_gate() {
    let games = [list(0, "", &[IN_BOOT]), list(1, "TEST-00001", &[]), list(2, "", &[])];
    let launch = launch(&games, Route::Direct).unwrap();
    let choices = [Choice::new(0)];
    let lists = games.each_ref().map(|game| Picked { game, choices: &choices });
    assert_eq!(launch.plan, plan(&lists).unwrap());
    assert_eq!(launch.cautions, []);
}

#[test]
fn a_list_for_no_known_program_is_warned_of() {
    let games = [list(0, "", &[IN_BOOT]), list(1, "", &[elsewhere(0)])];
    assert_eq!(launch(&games, Route::Direct).unwrap().cautions, [Caution::ForeignList { list: 1 }]);
    let nameless = launch(&[list(0, "", &[])], Route::Loader).unwrap();
    assert_eq!(nameless.cautions, [Caution::Unrecognisable]);
}

#[test]
fn a_faulty_cheat_is_refused_though_its_lines_are_valid() {
    let mut game = list(0, "", &[]);
    if let Item::Cheat(cheat) = &mut game.entries[0].item {
        cheat.fault = Some("a line is missing".into());
    }
    let refusal = launch(&[game], Route::Direct).unwrap_err();
    assert_eq!(refusal.to_string(), "\"Mark\" cannot be used: a line is missing");
}

#[test]
fn what_has_no_room_is_refused_and_what_has_stays_in_the_hole() {
    let games: Vec<_> = (0..25).map(|n| list(n, "", &[elsewhere(n)])).collect();
    assert_eq!(launch(&games, Route::Direct), Err(Refusal::TooManyPrograms));

    let with_signatures =
        |count| launch(&[list(0, "", &Vec::from_iter((0..count).map(elsewhere)))], Route::Direct);
    assert!(matches!(with_signatures(10_581), Err(Refusal::DoesNotFit(_))));
    let launch = with_signatures(10_580).unwrap();
    let image = launch.memory_image(ResidentCode { stubs: &[], core: &[] }, [0; 3]).unwrap();
    let last = image.last().unwrap();
    assert!((PLAN..=HOLE_END).contains(&(last.address + 4 * last.words.len() as u32)));
}
