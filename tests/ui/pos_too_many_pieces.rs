fn main() {
    let _ = shogi_core::pos! {
           5 4
        | +R r | 五
        black: G R
    };
}
