fn main() {
    let _ = shogi_core::steps! {};
}
