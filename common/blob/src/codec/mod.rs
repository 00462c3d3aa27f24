//! How a block of lists becomes yes-or-no decisions for a range coder.
//!
//! Each function here both writes and reads. It is given the thing to write, or a blank when
//! reading, and returns the thing that the decisions stand for. The two directions therefore cannot
//! disagree. Any change here changes the format.

mod coder;
mod contexts;
mod lines;
mod list;
mod parameter;
pub mod range;
mod shared;
mod text;
mod token;

pub use coder::Coder;
#[cfg(feature = "write")]
pub use coder::Escapes;
pub use contexts::COUNT as CONTEXTS;
pub use list::Block;
pub use shared::{Shared, Words};
#[cfg(feature = "write")]
pub use token::{number_token, pieces};
