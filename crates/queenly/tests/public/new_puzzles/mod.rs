//! `queenly puzzle`: its seeds, the rules that it states, and the file of its key.

mod data_sets;
mod key;
mod read_back;
mod regions;
mod rosters;
mod seeds;
mod stated_rules;
