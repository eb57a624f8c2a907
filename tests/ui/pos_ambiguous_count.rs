fn main() {
    let _ = shogi_core::pos! { 5 | k | a black: P2 G };
}
