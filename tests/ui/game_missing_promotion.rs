fn main() {
    let _ = shogi_core::game!(5 | . | a | P | b moves: 5一歩);
}
