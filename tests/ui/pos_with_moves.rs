fn main() {
    let _ = shogi_core::pos!("startpos moves 7g7f");
}
