//! The last line of a KIF or KI2 record, such as `まで64手で後手の勝ち`. It is KI2's only ending.

use shogi_notation::text::{Scanner, kif::SIDES};

use super::{Ending, Replay};
use crate::{Color, ParseError};

/// Reads what follows `まで`. `is_numbered` tells whether the moves had numbers of their own.
pub(super) fn read(
    mut summary: Scanner<'_>,
    is_numbered: bool,
    replay: &mut Replay,
) -> Result<(), ParseError> {
    if replay.record.ending.is_some() {
        return Ok(());
    }
    let (whole, start) = (summary, summary.offset());
    if let Some(count) = summary.number()?.filter(|_| !is_numbered) {
        // It counts from the diagram or from the start of the game, and may count a foul.
        let (game, fouls) = (&replay.record.game, u32::from(replay.record.foul.is_some()));
        let played = [game.moves().len() as u32, game.position().move_number() - 1];
        if !played
            .into_iter()
            .any(|played| count.checked_sub(played).is_some_and(|more| more <= fouls))
        {
            return Err(
                summary.malformed(start, "this is not the number of moves that the record has")
            );
        }
    }
    match ending(summary.rest(), replay.mover()) {
        Some(ending) => replay.end(ending, whole),
        None => {
            let result = summary.rest().trim_start_matches(['手', 'で']).trim();
            if !result.is_empty() {
                replay.add_header("結果", result);
            }
            Ok(())
        }
    }
}

/// The ending that a summary describes, if an `Ending` can say the same when `mover` is to move.
fn ending(text: &str, mover: Color) -> Option<Ending> {
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let named = SIDES.iter().find(|(_, words)| says(words)).map(|it| it.0);
    let loser = named.map(|side| if says(&["勝"]) { !side } else { side });
    let if_loser_is = |side: Color, ending| loser.is_none_or(|it| it == side).then_some(ending);
    if says(&["反則", "連続王手"]) {
        Some(Ending::Foul { by: loser.unwrap_or(if says(&["負け"]) { mover } else { !mover }) })
    } else if says(&["不戦"]) && loser.is_some() {
        Some(if loser == Some(mover) { Ending::LossByDefault } else { Ending::WinByDefault })
    } else if says(&["入玉", "宣言"]) {
        if_loser_is(!mover, Ending::Declaration)
    } else if let Some((ending, _)) = Ending::kif_words(mover).find(|it| text.contains(it.1)) {
        if_loser_is(mover, ending)
    } else if says(&["詰"]) {
        if_loser_is(mover, Ending::Mate)
    } else if says(&["引き分け"]) {
        Some(Ending::Draw)
    } else {
        (loser == Some(mover)).then_some(Ending::Resignation)
    }
}
