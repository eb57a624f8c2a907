fn main() {
    let _ = shogi_core::pos!();
}
