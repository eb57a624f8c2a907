fn main() {
    let _ = shogi_core::mv!(5f5e+);
}
