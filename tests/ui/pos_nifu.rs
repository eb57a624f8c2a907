fn main() {
    let _ = shogi_core::pos! {
          5 4
        | P . | 三
        | . . | 四
        | P . | 五
    };
}
