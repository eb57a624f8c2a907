fn main() {
    let _ = shogi_core::mv!(7六歩);
}
