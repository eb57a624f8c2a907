fn main() {
    let _ = shogi_core::bb!(10筋);
}
