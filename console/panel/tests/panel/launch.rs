//! Launches that have the in-game menu, and the memory that they leave.

use bytemuck::{cast_slice, from_bytes};
use ps2cheat_abi::map::{OVERLAY, PLAN, PLAN_END, SETUP};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{GameHeader, Setup};
use ps2cheat_compiler::Library;
use ps2cheat_handover::catalogue::{MenuOffer, OfferedList};
use ps2cheat_handover::{
    Armed, Controls, Executable, Kernel, Launch, Picked, ResidentCode, Room, Route,
};
use ps2cheat_list::Checklist;

pub const SHOWCASE: &str = include_str!("../../../../examples/showcase.txt");

pub fn lists(text: &str) -> Vec<Checklist> {
    let library = Library::from_file("list.txt", text.as_bytes()).unwrap();
    library.lists.into_iter().map(Checklist::new).collect()
}

pub fn picked(lists: &[Checklist]) -> Vec<Picked<'_>> {
    lists.iter().map(|list| Picked { list: &list.list, choices: &list.choices }).collect()
}

/// The key of an entry is its list's number and its own, in 16 bits each.
pub fn offer(lists: &[Checklist]) -> MenuOffer {
    let offered = |(list, number): (&Checklist, u32)| {
        let count = list.entries.len();
        let keys = (0..count as u32).map(|entry| number << 16 | entry).collect();
        OfferedList {
            checklist: list.clone(),
            keys,
            marked: vec![false; count],
            variants: vec![0; count],
        }
    };
    MenuOffer { buttons: Buttons::R3, game: 7, lists: lists.iter().zip(0..).map(offered).collect() }
}

pub fn armed_with(lists: &[Checklist], offer: MenuOffer) -> Armed {
    Armed::with_menu(&picked(lists), Controls::default(), Route::Loader(None), Some(offer)).unwrap()
}

pub fn armed(lists: &[Checklist]) -> Armed {
    armed_with(lists, offer(lists))
}

pub fn launch(game: Armed) -> Launch {
    let loader = Executable::of_image("host:LOADER.ELF", 0x10_0000, 0x10_0000, vec![0; 16]);
    Launch::new(loader, Vec::new(), game, Room::WHOLE).unwrap()
}

/// The room for plans, once a launch has filled it.
pub struct Installed {
    pub words: Vec<u32>,
    pub setup: Setup,
}

impl Installed {
    pub fn of(launch: &Launch) -> Self {
        let mut words = vec![0; (PLAN_END - PLAN) as usize / 4];
        let mut setup = None;
        for block in
            launch.memory_image(ResidentCode::default(), Kernel { table: 1, ..Kernel::default() })
        {
            if block.address == SETUP {
                setup = Some(*from_bytes(cast_slice(&block.words)));
            } else if (PLAN..PLAN_END).contains(&block.address) {
                words[Self::index(block.address)..][..block.words.len()]
                    .copy_from_slice(&block.words);
            }
        }
        Self { words, setup: setup.unwrap() }
    }

    pub fn index(address: u32) -> usize {
        (address - PLAN) as usize / 4
    }

    /// The first game's header.
    pub fn game(&self) -> GameHeader {
        *from_bytes(cast_slice(&self.words[..size_of::<GameHeader>() / 4]))
    }

    /// Its catalogue.
    pub fn catalogue(&self) -> Vec<u32> {
        let end = Self::index(OVERLAY);
        self.words[end - usize::from(self.game().rules.catalogue)..end].into()
    }
}
