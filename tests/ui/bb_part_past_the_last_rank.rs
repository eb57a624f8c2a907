fn main() {
    let _ = shogi_core::bb! {
          2 1
        | X . | 九
        | . X |
    };
}
