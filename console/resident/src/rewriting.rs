//! Timing for the words that a game rewrites in every frame, which the engine learns to be data.

use crate::clock::frame_cycles;
use crate::scan::StoreScan;
use ps2cheat_engine::{Review, Width};

/// Frames between reviews of those words. Code that is loaded over one waits this long at most for its
/// cache upkeep.
const REVIEW_FRAMES: u32 = 64;

/// Reviews for each thorough one.
const THOROUGH_PERIOD: u32 = 8;

/// It starts as zeros.
pub struct Rewriting {
    /// The clock when the leading run of each width was last corrected.
    corrected: [u32; 3],
    /// Frames until the next review; zero if no word is taken for data.
    review_in: u32,
    reviews: u32,
}

impl Rewriting {
    /// Notes that the run of `width` is corrected `now`. True if it was in the game's last frame too, which
    /// may last two of the TV's.
    #[inline(always)]
    pub fn is_in_a_row(&mut self, width: Width, now: u32) -> bool {
        let last = core::mem::replace(&mut self.corrected[width as usize], now);
        now.wrapping_sub(last) < frame_cycles(true) * 5 / 2
    }

    /// Notes that a word is taken for data. True if no review was due yet.
    pub fn begin_reviews(&mut self) -> bool {
        let is_first = self.review_in == 0;
        if is_first {
            self.review_in = REVIEW_FRAMES;
        }
        is_first
    }

    /// Notes that no word is taken for data.
    pub fn forget(&mut self) {
        self.review_in = 0;
    }

    /// The kind of review that is due.
    pub fn next_review(&mut self) -> Review {
        self.reviews = self.reviews.wrapping_add(1);
        if self.reviews.is_multiple_of(THOROUGH_PERIOD) { Review::Thorough } else { Review::Brief }
    }

    /// Notes a review at `now`, so that the next change to a word that it has doubted counts as one in a row.
    pub fn note_review(&mut self, now: u32, has_data: bool) {
        self.corrected = [now; 3];
        self.review_in = if has_data { REVIEW_FRAMES } else { 0 };
    }

    /// The check that finds out when a review is due, if one will be.
    pub fn wait_for_review(&mut self) -> Option<StoreScan> {
        (self.review_in != 0).then(|| StoreScan::counting_down(&raw mut self.review_in))
    }
}
