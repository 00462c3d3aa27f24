//! Running a plan from the PC, on a game that has no engine in it.

use crate::landmarks::Landmarks;
use crate::mirror::Mirror;
use crate::{LiveError, LiveState};
use ps2cheat_engine::{Conditions, Plan};

/// A plan that the PC applies.
pub struct Outside {
    plan: Plan,
    pub landmarks: Landmarks,
    /// The plan before it, until what that has patched is put back.
    replaced: Option<Plan>,
}

impl Outside {
    /// Applies `plan` while `landmarks` are in memory, in place of an `earlier` one.
    pub fn new(plan: Plan, landmarks: Landmarks, earlier: Option<Self>) -> Self {
        let replaced = earlier.map(|earlier| earlier.replaced.unwrap_or(earlier.plan));
        Self { plan, landmarks, replaced }
    }

    /// Runs one pass, if the game is in memory.
    pub fn pass(&mut self, mirror: &mut Mirror) -> Result<LiveState, LiveError> {
        let Self { plan, replaced, .. } = self;
        let has_run = Self::in_game(&self.landmarks, mirror, |memory| {
            if let Some(mut replaced) = replaced.take() {
                replaced.runner().undo(memory, None);
            }
            plan.runner().pass(memory, &Conditions::default());
        })?;
        if has_run {
            return Ok(LiveState::Applying);
        }
        self.replaced = None;
        self.plan.runner().rewind();
        Ok(LiveState::Waiting(self.landmarks.absence))
    }

    /// Puts back the code that was patched. False if the game is not in memory.
    pub fn undo(self, mirror: &mut Mirror) -> Result<bool, LiveError> {
        let mut plan = self.replaced.unwrap_or(self.plan);
        Self::in_game(&self.landmarks, mirror, |memory| plan.runner().undo(memory, None))
    }

    /// Does `work` on the game's memory. False if the game is not there.
    fn in_game(
        landmarks: &Landmarks,
        mirror: &mut Mirror,
        work: impl FnOnce(&mut Mirror),
    ) -> Result<bool, LiveError> {
        if !landmarks.is_in(&mut mirror.pine)? {
            return Ok(false);
        }
        let stores = mirror.run(work)?;
        // Another program may have taken the game's place meanwhile.
        let is_still_there = landmarks.is_in(&mut mirror.pine)?;
        if is_still_there {
            mirror.pine.send(stores)?;
        }
        Ok(is_still_there)
    }
}
