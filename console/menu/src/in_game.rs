//! What the in-game menu is given at a launch, and what is taken back from it at the next start.

use crate::state::State;
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use ps2cheat_game::Profile;
use ps2cheat_game::print::{SEED, hash, mix, prints};
use ps2cheat_game::{Game, GameList};
use ps2cheat_handover::catalogue::{self, Catalogue, MenuOffer, OfferedList, Tick};
use ps2cheat_handover::{Armed, MenuContents, NoMenu, Refusal, Route};
use ps2cheat_list::{CheatList, Choice, Parameter, Pick, Values, counted};

/// Plans the game of `game`, with the in-game menu if the player has turned that on.
pub fn arm(game: &Game, state: &State, route: Route) -> Result<Armed, Refusal> {
    arm_with(game, game.is_open() && state.saved.has_menu(&game.profile), route)
}

/// The same, with the in-game menu if it `has_menu`.
pub fn arm_with(game: &Game, has_menu: bool, route: Route) -> Result<Armed, Refusal> {
    let offer = has_menu.then(|| offer(game));
    Armed::with_menu(&game.picked(), game.controls(), route, offer)
}

fn offer(game: &Game) -> MenuOffer {
    let settings = &game.profile.menu;
    let offered = |(list, variants): (&GameList, _)| {
        let keys = keys(list);
        let marked = keys.iter().map(|key| settings.marked.binary_search(key).is_ok()).collect();
        let mut checklist = (**list).clone();
        if list.doubt().is_some() {
            checklist.list.identity.title += " (unproven)";
        }
        OfferedList { checklist, keys, marked, variants }
    };
    let lists = game.lists.iter().zip(game.variant_sets()).map(offered).collect();
    MenuOffer { buttons: settings.buttons, game: game_key(&game.profile), lists }
}

/// What a game's menu will hold, in words that follow "The in-game menu".
pub fn describe(menu: &Result<MenuContents, NoMenu>) -> String {
    match menu {
        Ok(MenuContents { cheats: 1, of: 1, .. }) => "will have the game's one cheat".into(),
        Ok(MenuContents { cheats, of, .. }) if cheats == of => {
            format!("will have all {}", counted(*of, "cheat"))
        }
        Ok(MenuContents { cheats, of, .. }) => format!("has room for {cheats} of the {of} cheats"),
        Err(why) => format!("is left out: {why}"),
    }
}

fn game_key(profile: &Profile) -> u32 {
    hash(SEED, &profile.name())
}

/// For each entry, a hash of all that makes its picks mean what they do. Saves hold these as marks.
pub fn keys(list: &CheatList) -> Vec<u32> {
    let parameters: Vec<_> = list.parameters.iter().map(parameter_key).collect();
    let mut seen = BTreeSet::new();
    let mut keys = Vec::new();
    for (entry, print) in list.entries.iter().zip(prints(list)) {
        let mut key = [print.groups, print.title, print.lines].into_iter().fold(SEED, mix);
        for reference in entry.cheat().map_or(&[][..], |cheat| &cheat.references) {
            key = mix(key, parameters[reference.parameter]);
        }
        // Twins are told apart by their order.
        while !seen.insert(key) {
            key = mix(key, 1);
        }
        keys.push(key);
    }
    keys
}

fn parameter_key(parameter: &Parameter) -> u32 {
    match &parameter.values {
        Values::Map(entries) => entries.iter().fold(SEED, |key, entry| mix(key, entry.value)),
        Values::Range(range) => {
            [range.first as u32, range.step as u32, range.last.0].into_iter().fold(SEED, mix)
        }
    }
}

/// Gives the saved games what the player changed during play. True if there was any such change.
pub fn take_changes(state: &mut State) -> bool {
    let mut words = state.platform.take_catalogues();
    let mut rest = &mut words[..];
    let mut has_changed = false;
    while let Some((catalogue, ledger)) = catalogue::open(rest) {
        let place = state.saved.games.iter().position(|game| game_key(game) == ledger.game());
        if ledger.is_changed()
            && let Some(place) = place
            && let Ok(mut game) = state.game_of(&state.saved.games[place], None)
        {
            game.change_all(|list| take_ticks(list, &catalogue, ledger.ticks()));
            state.saved.remember(&mut game);
            // That has made it the latest, which it need not be.
            state.saved.games[..=place].rotate_left(1);
            has_changed = true;
        }
        let length = ledger.words();
        rest = &mut rest[length..];
    }
    has_changed
}

/// Makes each cheat of `list` that the catalogue has as `ticks` have it. It keeps its switch.
fn take_ticks(list: &mut GameList, catalogue: &Catalogue, ticks: &[Tick]) {
    let mut offered: Vec<_> =
        catalogue.all().map(|entry| (catalogue.entry(entry).key, entry)).collect();
    offered.sort_unstable();
    let mut choices = Vec::new();
    for (entry, key) in keys(list).into_iter().enumerate() {
        let earlier = &list.choices[list.chosen(entry)];
        let Ok(found) = offered.binary_search_by_key(&key, |&(key, _)| key) else {
            choices.extend_from_slice(earlier);
            continue;
        };
        let count = list.parameters(entry).len();
        for choice in Tick::choices(&ticks[Tick::places(ticks, offered[found].1)]) {
            let picks: Vec<_> = choice.iter().take(count).map(|tick| Pick(tick.pick)).collect();
            let same = earlier.iter().find(|earlier| earlier.picks == picks).or(earlier.first());
            choices.push(Choice { entry, picks, switch: same.and_then(|same| same.switch) });
        }
    }
    list.choices = choices;
}
