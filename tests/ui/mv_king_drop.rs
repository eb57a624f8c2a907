fn main() {
    let _ = shogi_core::mv!(K*5五);
}
