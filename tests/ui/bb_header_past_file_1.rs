fn main() {
    let _ = shogi_core::bb! {
          2 1 0
        | X . . | 三
    };
}
