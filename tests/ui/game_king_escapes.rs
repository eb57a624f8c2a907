fn main() {
    let _ = shogi_core::game!(5 | k | a | . | b | P | c black: S, moves: 5二銀 mate);
}
