//! The tests of the public API, in one binary so that it links once.

mod attacks;
mod bitboards;
mod castles;
mod corpus;
mod game;
mod macros;
mod move_text;
mod oracle;
mod patterns;
mod pictures;
mod position_text;
mod properties;
mod records;
mod rules;
mod stored;
mod support;
mod values;
