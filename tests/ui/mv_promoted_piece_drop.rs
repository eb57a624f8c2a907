fn main() {
    let _ = shogi_core::mv!(5五と打);
}
