//! KIF and KI2.

use core::fmt::{self, Write};
use std::{format, string::String, vec::Vec};

use shogi_notation::{
    Color, Ending, Handicap, MoveStyle,
    internal::{
        EndingWord, Verdict,
        kif::{
            BOARD_TURNED, SIDES, comment_ending, endings, exact_verdict, is_field, remark_is_inert,
        },
    },
};

use super::{
    Cursor, handicap, is_handicap_game, is_known_everywhere, push_comment, push_number, stand_in,
};
use crate::record::{Record, headers::kif_key, node::Node};

pub(super) fn write(
    record: &Record,
    style: MoveStyle,
    encoding: &str,
    out: &mut String,
) -> fmt::Result {
    let (start, is_kif) = (record.game().start(), style == MoveStyle::Kif);
    let is_handicap = is_handicap_game(record);
    writeln!(out, "#{} version=2.0 encoding={encoding}", if is_kif { "KIF" } else { "KI2" })?;
    for (key, value) in record.headers() {
        let key = kif_key(key, is_handicap).replace('：', ":");
        let line = format!("{key}：{value}");
        // A key such as `手合割` would change the game, and other programs take `1 a` for a move.
        let looks_numbered = key.starts_with(char::is_numeric) && key.contains(char::is_whitespace);
        writeln!(
            out,
            "{}{line}",
            if is_field(&line, &key) && !looks_numbered { "" } else { "#$" }
        )?;
    }
    write_start(record, out)?;
    if is_kif {
        out.push_str("手数----指手---------消費時間--\n");
    }

    // Numbers that would not fit start again from 1.
    let fits = start.move_number().checked_add(record.tree.len() as u32).is_some();
    let first_number = if is_kif && fits { start.move_number().max(1) } else { 1 };
    let mut writer =
        Writer { out, style, before_first: u64::from(first_number) - 1, is_handicap, on_line: 0 };
    writer.notes(record.root(), true);
    let mut is_main = true;
    Cursor::each_line(record, |start, branches| {
        writer.line(start, core::mem::take(&mut is_main), branches)
    })
}

fn write_start(record: &Record, out: &mut String) -> fmt::Result {
    use Handicap::{FivePieces, LeftFivePieces, ThreePieces};
    let handicap = handicap(record);
    let has_name_everywhere = handicap.is_some_and(is_known_everywhere);
    // Other programs differ on these, and fail on names that are rarer still.
    let has_name_somewhere = matches!(handicap, Some(ThreePieces | FivePieces | LeftFivePieces));
    if let Some(handicap) = handicap.filter(|_| has_name_everywhere || has_name_somewhere) {
        writeln!(out, "手合割：{handicap}")?;
    }
    if has_name_everywhere { Ok(()) } else { write!(out, "{}", record.game().start().bod()) }
}

struct Writer<'a> {
    out: &'a mut String,
    style: MoveStyle,
    before_first: u64,
    is_handicap: bool,
    /// How many of KI2's moves stand on the unfinished line.
    on_line: usize,
}

/// A line's first ending.
struct Close {
    verdict: Verdict,
    /// What stands for it.
    ending: Ending,
    mover: Color,
    moves: u64,
}

impl Writer<'_> {
    fn line<'r>(
        &mut self,
        mut cursor: Cursor<'r>,
        is_main: bool,
        branches: &mut Vec<Cursor<'r>>,
    ) -> fmt::Result {
        let mut number = self.before_first + cursor.node.ply() as u64;
        if !is_main {
            writeln!(self.out, "\n変化：{number}手")?;
        }
        let (mut close, mut wrote_foul) = (None, false);
        loop {
            let node = cursor.node;
            branches.extend(cursor.alternative());
            if let Some(text) = cursor.text(self.style) {
                wrote_foul = node.mv().is_none();
                self.entry(&cursor, &mut number, |out| text.write_to(out))?;
            } else if let Some(verdict) = node.verdict() {
                let mover = cursor.position.side_to_move();
                let mover = if wrote_foul { !mover } else { mover };
                let has_word = |ending| has_word(ending, self.style);
                let ending = stand_in(verdict, mover, has_word, Ending::Foul { by: !mover });
                let is_first = close.is_none();
                let first =
                    close.get_or_insert(Close { verdict, ending, mover, moves: number - 1 });
                if self.style == MoveStyle::Kif {
                    // A second ending must not name another winner than the first one's stand-in.
                    let ending =
                        if is_first || verdict.winner.is_none() { ending } else { first.ending };
                    self.entry(&cursor, &mut number, |out| out.write_str(word(ending, mover)))?;
                } else if is_first {
                    self.printed_summary(first)?;
                }
                if is_first && Verdict::of(ending, mover) != verdict {
                    writeln!(self.out, "#{}", exact_verdict(verdict))?;
                }
            }
            self.notes(node, close.is_none());
            if !cursor.advance() {
                break;
            }
        }
        self.end_line();
        match close.filter(|_| is_main && self.style == MoveStyle::Kif) {
            Some(Close { verdict: Verdict { winner: Some(winner), .. }, moves, .. }) => {
                writeln!(self.out, "まで{moves}手で{}の勝ち", self.side(winner))
            }
            Some(Close { ending, mover, moves, .. }) => {
                writeln!(self.out, "まで{moves}手で{}", word(ending, mover))
            }
            None => Ok(()),
        }
    }

    /// Writes a move or, in KIF, an ending.
    #[inline]
    fn entry(
        &mut self,
        cursor: &Cursor<'_>,
        number: &mut u64,
        text: impl FnOnce(&mut String) -> fmt::Result,
    ) -> fmt::Result {
        const PRINTED_ON_A_LINE: usize = 6;
        *number += 1;
        if self.style != MoveStyle::Kif {
            if self.on_line == PRINTED_ON_A_LINE {
                self.end_line();
            }
            self.out.push_str(if self.on_line > 0 { " " } else { "" });
            self.on_line += 1;
            return text(self.out);
        }
        let out = &mut *self.out;
        push_number(out, *number - 1, 4, ' ');
        out.push(' ');
        text(out)?;
        if let Some(time) = cursor.node.time() {
            let (time, total) = (time.as_secs(), cursor.total().as_secs().min(u32::MAX.into()));
            let parts = [
                ("   (", time / 60, ' '),
                (":", time % 60, '0'),
                ("/", total / 3600, '0'),
                (":", total / 60 % 60, '0'),
                (":", total % 60, '0'),
            ];
            for (before, part, pad) in parts {
                out.push_str(before);
                push_number(out, part, 2, pad);
            }
            out.push(')');
        }
        // Other programs look for this mark only after a time.
        if cursor.node.time().is_some() && cursor.node.next_sibling().is_some() {
            out.push('+');
        }
        out.push('\n');
        Ok(())
    }

    fn end_line(&mut self) {
        if core::mem::take(&mut self.on_line) > 0 {
            self.out.push('\n');
        }
    }

    #[inline]
    fn notes(&mut self, node: Node<'_>, is_open: bool) {
        if node.slot().comment.is_empty() && node.slot().rare.is_none() {
            return;
        }
        self.end_line();
        push_comment(self.out, "*", node);
        // A comment on the last move of an unfinished game may be one that 81Dojo ends a game with.
        if is_open && node.comment().lines().any(|it| comment_ending(it).is_some()) {
            self.out.extend(["#", &format!("{}", exact_verdict(Verdict::default())), "\n"]);
        }
        self.out.extend(node.bookmark().into_iter().flat_map(|name| ["&", name, "\n"]));
        for remark in node.remarks() {
            let is_bare = node.parent().is_none() && BOARD_TURNED.contains(&remark);
            let mark = if is_bare {
                ""
            } else if remark_is_inert(remark) {
                "#"
            } else {
                "# "
            };
            self.out.extend([mark, remark, "\n"]);
        }
    }

    fn side(&self, color: Color) -> &'static str {
        SIDES[color.to_index()][usize::from(self.is_handicap)]
    }

    /// KI2's only ending. Other programs take its last words to speak of the side to move.
    fn printed_summary(&mut self, &Close { ending, mover, moves, .. }: &Close) -> fmt::Result {
        self.end_line();
        let (ours, theirs, word) = (self.side(mover), self.side(!mover), word(ending, mover));
        write!(self.out, "まで{moves}手で")?;
        match ending {
            Ending::Resignation => writeln!(self.out, "{theirs}の勝ち"),
            Ending::Timeout => writeln!(self.out, "時間切れにより{theirs}の勝ち"),
            Ending::Foul { .. } | Ending::Declaration => {
                writeln!(self.out, "{ours}の{word}")
            }
            _ => writeln!(self.out, "{word}"),
        }
    }
}

/// Whether other programs know the word for an ending.
fn has_word(ending: Ending, style: MoveStyle) -> bool {
    match ending {
        Ending::Draw | Ending::MoveLimit | Ending::TakeBack | Ending::Error | Ending::Try => false,
        Ending::WinByDefault | Ending::LossByDefault => style == MoveStyle::Kif,
        _ => true,
    }
}

fn word(ending: Ending, mover: Color) -> &'static str {
    let means = |word: EndingWord| word.on_turn_of(mover) == ending;
    endings().find(|it| means(it.0)).expect("every ending has a word").1
}
