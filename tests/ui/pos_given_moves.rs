fn main() {
    let _ = shogi_core::pos!(7六歩 3四歩);
}
