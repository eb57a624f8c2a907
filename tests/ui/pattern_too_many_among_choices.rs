fn main() {
    let _ = shogi_core::pattern! {
            5     4     3
        | [R r] [R r] [R r] | 五
    };
}
