fn main() {
    let _ = shogi_core::steps! {
        X X X X
        * X
        . X .
    };
}
