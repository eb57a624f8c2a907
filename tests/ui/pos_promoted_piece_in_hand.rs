fn main() {
    let _ = shogi_core::pos! {
          5
        | . | 五
        white: 金 と二
    };
}
