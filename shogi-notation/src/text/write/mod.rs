//! Writing a set-up in the notations of other programs.

mod bod;
mod csa;
mod sfen;
