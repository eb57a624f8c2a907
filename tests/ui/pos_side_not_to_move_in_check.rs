fn main() {
    let _ = shogi_core::pos! {
          5
        | k | 三
        | . | 四
        | L | 五
    };
}
