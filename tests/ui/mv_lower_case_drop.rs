fn main() {
    let _ = shogi_core::mv!(p*5五);
}
