//! Tests through the public API and the program. They are one binary, since each would compile the library's
//! generic code again.

mod building;
mod checking;
mod command_line;
mod common;
mod count_commands;
mod estimates;
mod first;
mod folder;
#[cfg(feature = "gpu")]
mod gpu;
mod layers;
mod ledger;
mod ledger_commands;
mod ledger_plans;
mod ledger_rules;
mod new_puzzles;
mod puzzle_files;
mod puzzle_search;
mod reading;
mod reasoning;
mod saved_files;
mod search;
mod sets;
mod textbook;
mod variants;
mod writing;
