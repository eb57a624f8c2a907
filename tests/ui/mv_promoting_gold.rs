fn main() {
    let _ = shogi_core::mv!(5二金成(53));
}
