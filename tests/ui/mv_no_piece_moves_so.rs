fn main() {
    let _ = shogi_core::mv!(7g1b);
}
