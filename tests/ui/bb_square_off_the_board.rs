fn main() {
    let _ = shogi_core::bb!(5五, 10一);
}
