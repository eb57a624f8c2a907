//! The castles, drawn for Black. `docs/patterns.md` says where each shape was checked.

use super::Castle;

#[rustfmt::skip]
pub(super) static CASTLES: [Castle; 27] = [
    Castle::new("Mino", "美濃囲い", pattern! {
          5 4 3 2
        | G ? S K | 八
        | ? G ? ? | 九
    }),
    Castle::new("Diamond Mino", "ダイヤモンド美濃", pattern! {
          5 4 3 2
        | ? S ? ? | 七
        | G ? S K | 八
        | ? G ? ? | 九
    }),
    Castle::new("High Mino", "高美濃囲い", pattern! {
          4 3 2
        | G ? ? | 七
        | ? S K | 八
        | G ? ? | 九
    }),
    Castle::new("Silver Mino", "銀美濃", pattern! {
          5 4 3 2
        | S ? S K | 八
        | ? G ? ? | 九
    }),
    Castle::new("Half Mino", "片美濃囲い", pattern! {
          4 3 2
        | ? S K | 八
        | G ? ? | 九
    }),
    Castle::new("Kimura Mino", "木村美濃", pattern! {
          4 3 2
        | S ? ? | 七
        | ? G K | 八
    }),
    Castle::new("Silver Crown", "銀冠", pattern! {
          4 3 2
        | G ? S | 七
        | ? G K | 八
    }),
    Castle::new("Left Mino", "左美濃", pattern! {
          8 7 6
        | K S ? | 八
        | ? ? G | 九
    }),
    Castle::new("Tenshukaku Mino", "天守閣美濃", pattern! {
          8 7 6
        | K ? ? | 七
        | ? S ? | 八
        | ? ? G | 九
    }),
    Castle::new("Gold Yagura", "金矢倉", pattern! {
          8 7 6
        | ? S G | 七
        | K G ? | 八
    }),
    Castle::new("Silver Yagura", "銀矢倉", pattern! {
          8 7 6
        | ? S S | 七
        | K G ? | 八
    }),
    Castle::new("Half Yagura", "片矢倉", pattern! {
          7 6
        | S G | 七
        | K G | 八
    }),
    Castle::new("Complete Yagura", "総矢倉", pattern! {
          8 7 6 5
        | ? S G S | 七
        | K G ? ? | 八
    }),
    Castle::new("Diamond Yagura", "菱矢倉", pattern! {
          8 7 6
        | ? ? S | 六
        | ? S G | 七
        | K G ? | 八
    }),
    Castle::new("Static Rook Anaguma", "居飛車穴熊", pattern! {
          9 8
        | L S | 八
        | K N | 九
    }),
    Castle::new("Ranging Rook Anaguma", "振り飛車穴熊", pattern! {
          2 1
        | S L | 八
        | N K | 九
    }),
    Castle::new("Matsuo Anaguma", "松尾流穴熊", pattern! {
          9 8 7 6
        | ? ? ? G | 七
        | L S G ? | 八
        | K N S ? | 九
    }),
    Castle::new("Silver Crown Anaguma", "銀冠穴熊", pattern! {
          9 8 7
        | ? S ? | 七
        | L ? G | 八
        | K N ? | 九
    }),
    Castle::new("Big Four", "ビッグ4", pattern! {
          9 8 7
        | ? S S | 七
        | L G G | 八
        | K N ? | 九
    }),
    Castle::new("Boat", "舟囲い", pattern! {
          8 7 6 5 4
        | B K ? G S | 八
        | ? S G ? ? | 九
    }),
    Castle::new("Elmo", "エルモ囲い", pattern! {
          7 6
        | K S | 八
        | G ? | 九
    }),
    Castle::new("Gangi", "雁木", pattern! {
          7 6 5
        | ? S S | 七
        | G ? G | 八
        | ? K ? | 九
    }),
    Castle::new("Kinmusou", "金無双", pattern! {
          5 4 3
        | G G K | 八
    }),
    Castle::new("Nakazumai", "中住まい", pattern! {
          7 6 5 4 3
        | G ? K ? G | 八
    }),
    Castle::new("Millennium", "ミレニアム囲い", pattern! {
          8 7
        | ? N | 七
        | S ? | 八
        | K G | 九
    }),
    Castle::new("Crab", "カニ囲い", pattern! {
          7 6 5
        | G S G | 八
        | ? K ? | 九
    }),
    Castle::new("Bonanza", "ボナンザ囲い", pattern! {
          7 6 5
        | S ? ? | 七
        | K G G | 八
    }),
];
