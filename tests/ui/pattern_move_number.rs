fn main() {
    let _ = shogi_core::pattern! { 5 | k | a move: 3 };
}
