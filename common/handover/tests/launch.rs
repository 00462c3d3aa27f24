//! Which cheats run in which program, and what is refused.

use ps2cheat_abi::map::{PLAN, PLAN_END, PLAN_UNDER_EARLY_ROM};
use ps2cheat_engine::{Conditions, Hook, Line, Memory, Programs, Width};
use ps2cheat_handover::{Armed, Caution, Controls, Executable, Kernel, Launch, Picked, Refusal};
use ps2cheat_handover::{ResidentCode, Room, Route, plan};
use ps2cheat_list::{Cheat, CheatList, Choice, Entry, Item, Serial};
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
fn list(mark: u32, serial: &str, signatures: &[[u32; 2]]) -> CheatList {
    let lines = vec![Line::new(0x2000_0000 | (MARKS + 4 * mark), 1)];
    let cheat = Item::Cheat(Cheat { lines, ..Cheat::default() });
    let mut game =
        CheatList { entries: vec![Entry::new("Mark", 0, cheat)], ..CheatList::default() };
    game.identity.serial = Serial::parse(serial);
    for &[address, word] in signatures {
        game.identity.hooks.push(Hook::Checked { address, word });
    }
    game
}

#[derive(Clone, Copy)]
enum By {
    Disc,
    Loader,
}

fn armed(games: &[CheatList], by: By) -> Result<Armed, Refusal> {
    let choices = [Choice::new(0)];
    let lists: Vec<_> = games.iter().map(|game| Picked { list: game, choices: &choices }).collect();
    let program = boot_program();
    let route = match by {
        By::Disc => Route::Direct(&program),
        By::Loader => Route::Loader(None),
    };
    Armed::new(&lists, Controls::default(), route)
}

fn launch(games: &[CheatList], by: By) -> Result<Launch, Refusal> {
    Launch::new(boot_program(), vec![], armed(games, by)?, Room::WHOLE)
}

/// A game whose one cheat has `lines`.
fn game_of(lines: impl IntoIterator<Item = Line>) -> Armed {
    let mut game = list(0, "TEST-00001", &[]);
    let cheat = Cheat { lines: lines.into_iter().collect(), ..Cheat::default() };
    game.entries[0].item = Item::Cheat(cheat);
    armed(&[game], By::Loader).unwrap()
}

fn stores(count: u32) -> Armed {
    game_of((0..count).map(|index| Line::new(0x2000_0000 | (MARKS + 64 * index), 1)))
}

/// Where the plans start and end.
fn plans(launch: &Launch) -> [u32; 2] {
    let code = ResidentCode::default();
    let plans = launch.memory_image(code, Kernel::default()).pop().unwrap();
    [plans.address, plans.address + 4 * plans.words.len() as u32]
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
    for by in [By::Disc, By::Loader].repeat(50) {
        let owned: Vec<Vec<_>> = (0..random.usize(1..=20))
            .map(|_| (0..random.usize(1..4)).map(|_| elsewhere(random.u32(..30))).collect())
            .collect();
        let games: Vec<_> = (0..).zip(&owned).map(|(n, own)| list(n, "TEST-00001", own)).collect();
        let launch = launch(&games, by).unwrap();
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
    for by in [By::Disc, By::Loader] {
        let launch = launch(&games, by).unwrap();
        assert!(launch.rules.boot_name.starts_with(b"TEST_000.01\0"));
        assert_eq!(marks(&launch, launch.rules.boot_programs), [1]);
        assert_eq!(marks_with(&launch, elsewhere(0)), [0, 2]);
    }
}

#[test]
fn lists_that_are_all_for_the_boot_program_need_no_gate() {
    let games = [list(0, "", &[IN_BOOT]), list(1, "TEST-00001", &[]), list(2, "", &[])];
    let launch = launch(&games, By::Disc).unwrap();
    let choices = [Choice::new(0)];
    let lists = games.each_ref().map(|game| Picked { list: game, choices: &choices });
    assert_eq!(launch.plan, plan(&lists).unwrap());
    assert_eq!(launch.cautions, []);
}

#[test]
fn a_list_for_no_known_program_is_warned_of() {
    let games = [list(0, "", &[IN_BOOT]), list(1, "", &[elsewhere(0)])];
    assert_eq!(launch(&games, By::Disc).unwrap().cautions, [Caution::ForeignList { list: 1 }]);
    let nameless = launch(&[list(0, "", &[])], By::Loader).unwrap();
    assert_eq!(nameless.cautions, [Caution::Unrecognisable]);
}

#[test]
fn a_faulty_cheat_is_refused_though_its_lines_are_valid() {
    let mut game = list(0, "", &[]);
    if let Item::Cheat(cheat) = &mut game.entries[0].item {
        cheat.fault = Some("a line is missing".into());
    }
    let refusal = launch(&[game], By::Disc).unwrap_err();
    assert_eq!(refusal.to_string(), "\"Mark\" cannot be used: a line is missing");
}

#[test]
fn what_has_no_room_is_refused_and_what_has_stays_in_the_hole() {
    let games: Vec<_> = (0..25).map(|n| list(n, "", &[elsewhere(n)])).collect();
    assert_eq!(launch(&games, By::Disc), Err(Refusal::TooManyPrograms));

    let with_signatures =
        |count| launch(&[list(0, "", &Vec::from_iter((0..count).map(elsewhere)))], By::Disc);
    assert_eq!(with_signatures(10_068), Err(Refusal::NoRoom(101)));
    let [start, end] = plans(&with_signatures(10_050).unwrap());
    assert!(start == PLAN && end <= PLAN_END);
}

#[test]
fn the_first_roms_have_less_room() {
    let launch =
        |count, rom| Launch::new(boot_program(), vec![], stores(count), Room::under_rom(rom));
    assert_eq!(plans(&launch(10_050, b"0110AC").unwrap())[0], PLAN);
    for rom in [b"0100JC", b"0101JC"] {
        assert_eq!(plans(&launch(7_300, rom).unwrap())[0], PLAN_UNDER_EARLY_ROM);
        assert_eq!(launch(10_000, rom), Err(Refusal::NoRoom(137)));
    }
}

#[test]
fn forty_games_of_series_fit_though_each_alone_would_be_spelt_out() {
    let series =
        |index: u32| [Line::new(0x4000_0000 | (MARKS + 256 * index), 0x10_0001), Line::new(1, 0)];
    let game = game_of((0..100).flat_map(series));
    assert!(40 * game.words().len() as u32 * 4 > PLAN_END - PLAN);
    let mut launch = Launch::new(boot_program(), vec![], game.clone(), Room::WHOLE).unwrap();
    assert!((1..40).all(|_| launch.arm_also(game.clone())));
    assert!(plans(&launch)[1] <= PLAN_END);
}

#[test]
fn games_are_armed_while_there_is_room_and_never_beyond_it() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..10 {
        let mut launch = launch(&[list(0, "TEST-00001", &[])], By::Loader).unwrap();
        for _ in 0..12 {
            let game = stores(random.u32(1..3000));
            let fits = plans(&launch)[1] + 4 * game.words().len() as u32 <= PLAN_END;
            assert!(launch.arm_also(game) || !fits);
            assert!(plans(&launch)[1] <= PLAN_END);
        }
        let needs_name: Vec<_> = launch.games().map(|game| game.rules.needs_boot_name).collect();
        assert!(needs_name[0] == 0 && needs_name[1..].iter().all(|&needs| needs == 1));
    }
}

#[test]
fn a_master_code_beyond_the_boot_program_is_no_warning_for_a_list_with_the_discs_serial() {
    let cautions = |signature| launch(&[list(0, "TEST-00001", &[signature])], By::Disc).unwrap();
    assert_eq!(cautions(elsewhere(0)).cautions, []);
    assert_eq!(cautions([BASE, 0x0C12_3456]).cautions, [Caution::ForeignList { list: 0 }]);
}

#[test]
fn the_default_switch_is_on_a_digital_pad_and_on_the_way_to_no_reset() {
    use ps2cheat_abi::pad::Buttons;
    let switch = Controls::default().master_switch;
    assert!(!switch.intersects(Buttons::L3 | Buttons::R3));
    let shoulders = Buttons::L1 | Buttons::L2 | Buttons::R1 | Buttons::R2;
    // OPL's reset, power-off and screenshot.
    for rest in [Buttons::START | Buttons::SELECT, Buttons::L3 | Buttons::R3, Buttons::UP] {
        assert!(!(shoulders | rest).contains(switch));
    }
}
