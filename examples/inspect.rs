//! Shows a position or a game: `cargo run --release --example inspect -- [INPUT]`.

mod common;

use std::{
    fmt::Write as _,
    fs,
    io::{self, IsTerminal, Write as _},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use common::{Faults, note};
use indicatif::ProgressBar;
use shogi_core::{
    Bitboard, Color, Game, MoveList, MoveStyle, Position, Record, RecordFormat, SimdLevel,
    WriteError, pos,
    svg::{Picture, Rgb},
};

/// 指し手生成祭り, the middlegame on which shogi programmers time their move generators.
const MATSURI: Position = pos! {
      9 8 7 6  5  4 3 2 1
    | l . . .  .  . . n l | 一
    | . . . .  . +P . g k | 二
    | . . n p  .  S . . . | 三
    | p . p .  .  . . P p | 四
    | . . . P  .  . S p . | 五
    | . P P b  .  . P . P | 六
    | P . . .  .  . G S . | 七
    | R . . .  .  . . . . | 八
    | L N . .  .  . b K L | 九
    black: R G, white: G S N 5P, turn: white
};

/// Draws a position with its attack maps, pins and legal moves, or converts it. With no input and
/// nothing piped in, it shows a sample middlegame.
#[derive(Parser)]
struct Arguments {
    #[arg(help = common::INPUT_HELP)]
    input: Vec<String>,
    /// Stop the game after this many moves.
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Also draw the position in this file.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print only the input, converted.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Save the game in the format that the extension names: .kif and .ki2 in Shift_JIS, and .kifu,
    /// .ki2u, .csa, .usi and .jkf in UTF-8. With any other extension, --to gives the format.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The position.
    Sfen,
    /// The position.
    Bod,
    /// The position as a pos! block.
    Rust,
    Kif,
    Ki2,
    Csa,
    Usi,
    Jkf,
}

impl Format {
    fn of_records(self) -> Option<RecordFormat> {
        match self {
            Self::Sfen | Self::Bod | Self::Rust => None,
            Self::Kif => Some(RecordFormat::Kif),
            Self::Ki2 => Some(RecordFormat::Ki2),
            Self::Csa => Some(RecordFormat::Csa),
            Self::Usi => Some(RecordFormat::Usi),
            Self::Jkf => Some(RecordFormat::Jkf),
        }
    }
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

/// Whether standard input is a terminal or `/dev/null`, and not a pipe or a file.
fn nothing_is_piped() -> bool {
    io::stdin().is_terminal()
        || fs::canonicalize("/dev/stdin").is_ok_and(|it| it == Path::new("/dev/null"))
}

fn run(mut arguments: Arguments) -> Result<ExitCode> {
    if arguments.input.is_empty() {
        arguments.input.push(if nothing_is_piped() { MATSURI.to_string() } else { "-".into() });
    }
    if arguments.output.is_some() || arguments.svg.is_some() {
        let record = cut(common::one_record(&arguments.input)?, arguments.ply)?;
        if let Some(path) = &arguments.svg {
            fs::write(path, picture(record.game()).to_string())
                .with_context(|| format!("writing {}", path.display()))?;
        }
        match &arguments.output {
            Some(path) => save(&record, arguments.to, path)?,
            None => io::stdout().write_all(convert(&record, arguments.to)?.as_bytes())?,
        }
        return Ok(ExitCode::SUCCESS);
    }

    let (sources, bar, mut faults) =
        (common::sources(&arguments.input)?, ProgressBar::hidden(), Faults::default());
    let mut separator = "";
    for record in sources.iter().flat_map(|source| source.records(&bar)) {
        let text = record.and_then(|it| convert(&cut(it, arguments.ply)?, arguments.to));
        let Some(text) = faults.check(&bar, text) else { continue };
        write!(io::stdout(), "{separator}{text}")?;
        separator = match arguments.to {
            Some(Format::Csa) => "/\n",
            Some(Format::Sfen | Format::Usi) => "",
            _ => "\n",
        };
    }
    Ok(faults.exit_code())
}

/// The record of the first `ply` moves.
fn cut(mut record: Record, ply: Option<usize>) -> Result<Record> {
    if let Some(foul) = record.foul() {
        note(format_args!("note: the game ends in a foul at {foul}"));
    }
    let length = record.game().moves().len();
    if let Some(ply) = ply.filter(|&ply| ply != length) {
        ensure!(ply < length, "--ply {ply} is past the end: the game has {length} moves");
        record.truncate(ply);
    }
    Ok(record)
}

fn report_losses(record: &Record, format: RecordFormat) -> Result<()> {
    let losses =
        record.losses(format).with_context(|| format!("as {format} it could not be read back"))?;
    if !losses.is_empty() {
        let losses: Vec<_> = losses.iter().map(|it| it.to_string()).collect();
        note(format_args!(
            "note: {format} cannot hold all of this record; it loses {}",
            losses.join(", ")
        ));
    }
    Ok(())
}

fn convert(record: &Record, to: Option<Format>) -> Result<String> {
    let position = record.game().position();
    Ok(match (to, to.and_then(Format::of_records)) {
        (None, _) => report(record)?,
        (_, Some(format)) => {
            report_losses(record, format)?;
            record.to_text(format) + if format == RecordFormat::Usi { "\n" } else { "" }
        }
        (Some(Format::Sfen), _) => format!("{position}\n"),
        (Some(Format::Bod), _) => position.bod().to_string(),
        (Some(_), _) => format!("{position:#?}\n"),
    })
}

fn save(record: &Record, to: Option<Format>, path: &Path) -> Result<()> {
    let named = path.extension().and_then(|it| Format::from_str(it.to_str()?, true).ok());
    let bytes = match (RecordFormat::of_path(path), to) {
        (Some(format), to) => {
            let agrees = to.is_none_or(|it| it.of_records() == Some(format));
            ensure!(
                agrees,
                "the extension of {} means {format}, but --to says otherwise",
                path.display()
            );
            let bytes = record.to_bytes(path)?;
            report_losses(record, format)?;
            bytes
        }
        (None, None) if named.is_none() => bail!("{}; or give --to", WriteError::UnknownExtension),
        (None, to) => convert(record, to.or(named))?.into_bytes(),
    };
    common::save(path, |file| Ok(file.write_all(&bytes)?))
}

fn picture(game: &Game) -> Picture {
    let position = game.position();
    let mut picture = Picture::from(position);
    if let (Some(last), Some(text)) =
        (game.moves().last(), game.format_moves(MoveStyle::Printed).last())
    {
        let caption = format!("{}手目 {text} まで", position.move_number() - 1);
        picture = picture
            .highlight(Bitboard::from(last.from()) | last.to(), Rgb::ORANGE)
            .caption(&caption);
    }
    if let Some(king) = position.king_square(position.side_to_move()) {
        picture = position
            .checkers()
            .iter()
            .fold(picture, |picture, checker| picture.arrow(checker, king, Rgb::RED));
    }
    picture
}

fn report(record: &Record) -> Result<String> {
    let (game, position) = (record.game(), record.game().position());
    let (board, mover) = (position.bitboards(), position.side_to_move());
    let mut out = String::new();
    for (key, value) in record.headers().filter(|field| !field.1.is_empty()) {
        writeln!(out, "{key}: {value}")?;
    }
    writeln!(
        out,
        "{}\n{position}\n{mover} to play move {}",
        position.bod(),
        position.move_number()
    )?;
    if let Some(outcome) = game.outcome() {
        writeln!(out, "Outcome: {outcome}")?;
    }
    if let Some(ending) = record.ending() {
        writeln!(out, "Written ending: {ending}")?;
    }
    if let Some(winner) = record.winner() {
        writeln!(out, "Winner: {winner}")?;
    }
    if record.has_branches() {
        writeln!(out, "The record has branches; this is its main line")?;
    }

    side_by_side(&mut out, "attacks", |color| board.attacks_by(color))?;
    side_by_side(&mut out, "pawn-drop files", |color| board.pawn_drop_files(color))?;
    let squares = |set: Bitboard| if set.any() { format!("{set:#}") } else { "none".into() };
    writeln!(out, "\nChecked by: {}", squares(position.checkers()))?;
    for color in Color::ALL {
        writeln!(out, "{color}'s pinned pieces: {}", squares(position.pinned(color)))?;
    }
    list(&mut out, "Legal moves", position.legal_moves())?;
    list(&mut out, "Checks", position.legal_checks())?;
    if let Some(mv) = position.mate_in_one() {
        writeln!(out, "\nMate in one: {} ({mv})", game.format_move(mv, MoveStyle::Printed)?)?;
    }
    writeln!(out, "\nMoves generated with {}", SimdLevel::current())?;
    Ok(out)
}

fn side_by_side(out: &mut String, title: &str, set: impl Fn(Color) -> Bitboard) -> Result<()> {
    let [black, white] = Color::ALL.map(|color| format!("{:#?}", set(color)));
    writeln!(out, "\n{:32}White's {title}", format!("Black's {title}"))?;
    for (left, right) in black.lines().zip(white.lines()).filter(|lines| lines.0.starts_with(' ')) {
        let padding = if left.is_ascii() { 32 } else { 31 };
        writeln!(out, "{:padding$}{}", &left[4..], &right[4..])?;
    }
    Ok(())
}

fn list(out: &mut String, title: &str, moves: MoveList) -> Result<()> {
    let mut texts: Vec<_> = moves.iter().map(|mv| format!("{mv:5}")).collect();
    texts.sort();
    writeln!(out, "\n{title} ({})", texts.len())?;
    texts.chunks(13).try_for_each(|line| writeln!(out, "  {}", line.join(" ").trim_end()))?;
    Ok(())
}
