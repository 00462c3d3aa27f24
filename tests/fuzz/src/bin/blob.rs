//! Fuzzes [`ps2cheat_fuzz::blob`].

#![cfg_attr(fuzzing, no_main)]

ps2cheat_fuzz::target!(blob);
