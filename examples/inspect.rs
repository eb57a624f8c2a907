//! Shows a position or a game: `cargo run --release --example inspect -- [INPUT]`.

use std::{
    fmt::Write as _,
    fs,
    io::{self, IsTerminal, Read, Write as _},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use shogi_core::{
    Bitboard, Color, Game, MoveList, MoveStyle, ParseError, Position, Record, SimdLevel, pos,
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

/// Draws a position with its attack maps, pins and legal moves, or converts it.
#[derive(Parser)]
struct Arguments {
    /// A file, `-` for standard input, or the text itself: SFEN, USI, KIF, KI2, BOD, CSA, a diagram or
    /// a handicap's name. With no input, a sample middlegame.
    input: Vec<String>,
    /// Show the position after this many moves, not the last.
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Also draw the position in this file.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print only the input, converted.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The position.
    Sfen,
    /// The position.
    Bod,
    /// The game, up to --ply.
    Csa,
    /// The game, up to --ply.
    Kif,
    /// The position as a pos! block.
    Rust,
}

fn main() -> std::process::ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let mut record = read(&arguments.input.join(" "))?;
    if let Some(foul) = record.foul() {
        eprintln!("note: the game ends in a foul at {foul}");
    }
    if record.has_branches() {
        eprintln!("note: the record has branches; only its main line is read");
    }
    if let Some(ply) = arguments.ply {
        record = cut(record, ply)?;
    }
    let position = record.game().position();
    if let Some(path) = &arguments.svg {
        fs::write(path, picture(record.game()).to_string())
            .with_context(|| format!("writing {}", path.display()))?;
    }
    let output = match arguments.to {
        None => report(&record)?,
        Some(Format::Sfen) => format!("{position}\n"),
        Some(Format::Bod) => position.bod().to_string(),
        Some(Format::Csa) => record.csa().to_string(),
        Some(Format::Kif) => record.kif().to_string(),
        Some(Format::Rust) => format!("{position:#?}\n"),
    };
    match io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn read(input: &str) -> Result<Record> {
    // One byte past the library's limit is enough for it to refuse the input.
    let slurp = |reader: &mut dyn Read| {
        let mut bytes = Vec::new();
        reader.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let has_extension = Path::new(input)
        .extension()
        .is_some_and(|it| it.to_string_lossy().chars().all(char::is_alphanumeric));
    let bytes = if input.is_empty() && io::stdin().is_terminal() {
        Vec::new()
    } else if input.is_empty() || input == "-" {
        slurp(&mut io::stdin())?
    } else if Path::new(input).exists() || has_extension && !input.contains(['\n', '|']) {
        fs::File::open(input)
            .and_then(|mut file| slurp(&mut file))
            .with_context(|| format!("reading {input}"))?
    } else {
        input.into()
    };
    if input.is_empty() && bytes.is_empty() {
        return Ok(Game::new(MATSURI).into());
    }
    let text = Record::decode(&bytes)?;
    text.parse().map_err(|error: ParseError| anyhow!("{error}\n{}", error.quote(&text)))
}

/// The record of the first `ply` moves.
fn cut(record: Record, ply: usize) -> Result<Record> {
    let length = record.game().moves().len();
    ensure!(ply <= length, "--ply {ply} is past the end: the game has {length} moves");
    if ply == length {
        return Ok(record);
    }
    let mut game = record.game().clone();
    while game.moves().len() > ply {
        game.undo();
    }
    let mut shorter = Record::new(game);
    record.headers().for_each(|(key, value)| shorter.set_header(key, value));
    Ok(shorter)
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
        writeln!(out, "Written ending: {ending:?}")?;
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
