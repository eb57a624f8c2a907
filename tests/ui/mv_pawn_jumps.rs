fn main() {
    let _ = shogi_core::mv!(7五歩(77));
}
