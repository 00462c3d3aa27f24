//! The game's second program.

#![no_std]
#![no_main]

use test_retail as _;
