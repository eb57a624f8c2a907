fn main() {
    let _ = shogi_core::mv!(P*5三+);
}
