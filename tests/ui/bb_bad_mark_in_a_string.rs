fn main() {
    let _ = shogi_core::bb!("
      3 2 1
    | X O . | 三
    ");
}
