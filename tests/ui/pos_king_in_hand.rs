fn main() {
    let _ = shogi_core::pos! {
          5
        | . | 五
        black: G K
    };
}
