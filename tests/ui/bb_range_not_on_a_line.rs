fn main() {
    let _ = shogi_core::bb!(1筋, 2二..=3四);
}
