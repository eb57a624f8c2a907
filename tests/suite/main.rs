//! The tests of the public API, in one binary so that it links once.

mod attacks;
mod bitboards;
mod castles;
mod corpus;
mod game;
mod lines;
mod macros;
mod mate;
mod move_text;
mod patterns;
mod pictures;
mod position_text;
mod properties;
mod record_tree;
mod record_writing;
mod records;
mod rules;
mod search;
mod stored;
mod support;
mod training;
mod typed_records;
mod values;
