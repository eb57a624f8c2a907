fn main() {
    let _ = shogi_core::bb!(2二..8八);
}
