//! The game, in under 1 MB.

#![no_std]
#![no_main]

use test_retail as _;
