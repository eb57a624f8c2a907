fn main() {
    let _ = shogi_core::bb!(1筋..=3段);
}
