fn main() {
    let _ = shogi_core::game!(5 | k | a black: G, moves: 5三金 詰み);
}
