fn main() {
    let _ = shogi_core::pos! {
        | . k . |
        | . . . |
        | . P . |
    };
}
