fn main() {
    let _ = shogi_core::bb! {
          2 1
        | X .   三
        | . X | 四
    };
}
