//! Finding the saved ticks in the games as they now are.

use super::{Job, Workshop};
use crate::settings::{Choices, Sources};
use crate::wording::Outcome;
use ps2cheat_compiler::select::PatchRow;
use ps2cheat_files::{Observer, Tone};
use ps2cheat_game::FoundChoices;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct CountTicks {
    pub sources: Sources,
    pub choices: Choices,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// The choices, in terms of today's lists.
    pub choices: Choices,
    /// How many cheats are ticked in each row.
    pub ticks: Vec<usize>,
    /// The [`PatchRow::patches`] of each row, if there are patches for all games.
    pub patches: Vec<Vec<(bool, String)>>,
    /// The choices that are on in no game.
    pub missing: Choices,
}

impl Job for CountTicks {
    type Output = Tally;

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Tally> {
        let loaded = workshop.loaded(&self.sources, observer)?;
        let Choices(mut saved) = self.choices;
        let mut ticks = vec![0; loaded.games.len()];
        let kinds = saved.for_all().kinds;
        let mut patches = Vec::new();
        let mut found = FoundChoices::default();
        for (listed, count) in loaded.games.iter().zip(&mut ticks) {
            let Some(mut game) = loaded.library.recall(&listed.lineup, &saved) else { continue };
            saved.renew(&mut game);
            *count = game.count_on();
            patches.extend((!kinds.is_empty()).then(|| PatchRow::of(&game, &kinds).patches));
            found.add(&game);
            if !game.updated.is_empty() {
                let cheats = game.updated.join(", ");
                observer.tell(
                    Tone::Note,
                    &format!("{}: still ticked, with new codes: {cheats}", game.identity.title),
                );
            }
        }
        let missing = saved.note_missing(&found);
        Ok(Tally { choices: Choices(saved), ticks, patches, missing: Choices(missing) })
    }
}
