//! The meaning of a cheat code, the same on the console and on a PC.
//!
//! A cheat travels one way: [`Reference::fill`] expands its lines, [`codes`] decodes them,
//! `plan` merges a whole selection into a `Plan`, and a [`Runner`] runs that on a [`Memory`].

#![no_std]

#[cfg(feature = "plan")]
extern crate alloc;

mod check;
mod code;
mod conditions;
mod data;
mod decode;
mod execute;
mod expand;
mod fault;
#[cfg(feature = "plan")]
pub mod guards;
mod journal;
mod line;
mod memory;
pub mod op;
#[cfg(feature = "plan")]
mod plan;
#[cfg(feature = "plan")]
mod replace;
mod runner;

pub use check::check;
pub use code::{Action, Comparison, Hook, Operation, Series, Test};
pub use conditions::Conditions;
pub use data::{Review, Reviewed, longest_data};
pub use decode::{Code, codes};
pub use execute::PassOutcome;
pub use expand::{Placement, Reference, Word};
pub use fault::{Fault, Located, Warning};
pub use line::Line;
pub use memory::{LOW_MEMORY, Memory, RAM_SIZE, RamImage, WRITABLE, Width};
pub use op::{Programs, Switch, Switches};
#[cfg(feature = "plan")]
pub use plan::{CYCLE_BUDGET, Plan, PlanError, Selected, Usage, compact_plan, plan};
pub use runner::Runner;

/// Processor cycles, and so ticks of COP0 Count, in a second.
pub const CYCLES_PER_SECOND: u32 = 294_912_000;
