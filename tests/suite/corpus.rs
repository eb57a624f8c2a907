//! Real games with known answers, from the folder that `SHOGI_CORPUS` names. The folder is not part of
//! the project, so these run only when asked for: `cargo test -- --include-ignored`.

use std::{fs, path::PathBuf};

use shogi_core::{
    Color, Game, Position, Record,
    mate::{Limit, Solver},
};

use crate::{
    attacks::check_attack_maps,
    mate::checked_length,
    record_writing::check_every_format,
    records::check_round_trips,
    support::{on_every_level, perft},
};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SHOGI_CORPUS").expect("SHOGI_CORPUS names the corpus"))
        .join(name)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path(name)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_column_of_the_position_tables() {
    let rows = ["games.tsv", "endgames.tsv", "mates.tsv", "rules.tsv"].map(rows).concat();
    on_every_level(|| {
        for row in &rows {
            let position = Position::from_sfen(&row[0]).unwrap();
            let counts = [
                position.legal_move_count() as u64,
                perft(&position, 2),
                position.legal_checks().len() as u64,
            ];
            assert_eq!(counts.map(|it| it.to_string()), row[1..4], "{position}");
            let mates = position
                .legal_moves()
                .into_iter()
                .filter(|&mv| position.after_unchecked(mv).is_checkmate());
            let mut mates: Vec<_> = mates.map(|mv| mv.to_string()).collect();
            mates.sort();
            assert_eq!(
                mates,
                row[4].split(' ').filter(|&it| it != "-").collect::<Vec<_>>(),
                "{position}"
            );
            assert!(
                position
                    .mate_in_one()
                    .map_or(mates.is_empty(), |mv| mates.contains(&mv.to_string())),
                "{position}"
            );
        }
    });
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn sfen_and_attack_maps_of_real_positions() {
    for row in rows("games.tsv") {
        let setup = row[0].parse().unwrap();
        check_attack_maps(&setup);
        assert_eq!(setup.to_string(), row[0]);
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_game_replays_and_survives_every_notation() {
    for row in rows("games.usi") {
        let game: Game = row[0].parse().unwrap();
        assert_eq!(game.to_string(), row[0]);
        check_round_trips(&game);
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_record_gives_its_start_length_and_end() {
    let unnumbered =
        |position: &Position| position.to_string().rsplit_once(' ').unwrap().0.to_owned();
    for row in rows("records.tsv") {
        let bytes = fs::read(path("records").join(&row[0])).unwrap();
        let streamed: Vec<_> =
            Record::read_all(&bytes[..]).map(|it| it.map_err(|it| it.to_string())).collect();
        assert_eq!(
            streamed,
            [Record::from_bytes(&bytes).map_err(|it| it.to_string())],
            "{}",
            row[0]
        );
        match &streamed[0] {
            Ok(record) => {
                check_every_format(record);
                let game = record.game();
                assert_eq!(
                    [
                        unnumbered(game.start()),
                        game.moves().len().to_string(),
                        unnumbered(game.position())
                    ],
                    row[1..4],
                    "{}",
                    row[0]
                );
                assert_eq!(record.foul().is_some(), row[4].contains("is illegal"), "{}", row[0]);
            }
            Err(error) => {
                assert!(row[4].contains("refused"), "{}: {error}", row[0]);
                assert!(error.contains("nifu") || error.contains("could never move"), "{error}");
            }
        }
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_typed_file_gives_its_answer() {
    for row in rows("typed.tsv") {
        let bytes = fs::read(path("typed").join(&row[0])).unwrap();
        let whole = Record::from_bytes(&bytes).map_err(|it| it.to_string());
        let streamed: Vec<_> =
            Record::read_all(&bytes[..]).map(|it| it.map_err(|it| it.to_string())).collect();
        assert_eq!(streamed, std::slice::from_ref(&whole), "{}", row[0]);
        let Ok(record) = whole else {
            assert!(row[1].starts_with("refuse"), "{}: {whole:?}", row[0]);
            continue;
        };
        assert_eq!(
            row[1].rsplit(' ').next().unwrap(),
            record.game().moves().len().to_string(),
            "{}",
            row[0]
        );
        assert!(
            ["any", record.winner().map_or("-", |it| ["b", "w"][it.to_index()])]
                .contains(&&*row[2]),
            "{}",
            row[0]
        );
        assert_eq!(record.player(Color::BLACK).unwrap_or("-"), row[3], "{}", row[0]);
        check_every_format(&record);
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_column_of_the_packed_table() {
    use shogi_core::training::*;
    let hex = |bytes: &[u8]| bytes.iter().map(|it| format!("{it:02x}")).collect::<String>();
    for row in rows("packed.tsv") {
        let (position, mv): (Position, _) = (row[0].parse().unwrap(), row[3].parse().ok());
        let (psv, hcpe) =
            (Psv::new(&position, 0, mv, None).unwrap(), Hcpe::new(&position, 0, mv, None).unwrap());
        let number = |bytes: &[u8]| u16::from_le_bytes([bytes[34], bytes[35]]).to_string();
        let (label, mut planes) =
            (policy_label(mv.unwrap(), position.side_to_move()), [9_u8; 119 * 81]);
        write_input_planes(&position, &mut planes);
        let columns = [
            hex(&psv.packed.to_bytes()),
            hex(&hcpe.packed.to_bytes()),
            mv.unwrap().to_string(),
            number(&psv.to_bytes()),
            number(&hcpe.to_bytes()),
            label.to_string(),
            format!("{:08x}", crc32fast::hash(&planes)),
        ];
        assert_eq!(columns, row[1..], "{position}");
        assert_eq!(
            (psv.position(), hcpe.position(), move_for_label(&position, label)),
            (Ok(position), Ok(position), mv)
        );
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn every_mate_length() {
    let mut solver = Solver::new(64);
    for row in rows("mate-lengths.tsv") {
        let (position, length): (Position, _) =
            (row[0].parse().unwrap(), row[2].parse::<u8>().ok());
        // Beyond five plies `mate_within` would take minutes without optimisation.
        assert_eq!(
            [1, 3, 5].into_iter().find(|&it| position.mate_within(it).is_some()),
            length.filter(|&it| it <= 5),
            "{position}"
        );
        if let Some(length) = length {
            assert_eq!(
                checked_length(&position, &solver.shortest(&position, Limit::NONE)),
                Some(length.into()),
                "{position}"
            );
        }
    }
}

#[test]
#[ignore = "needs SHOGI_CORPUS"]
fn the_problems_of_zukou() {
    let mut solver = Solver::new(512);
    for row in rows("zukou.tsv") {
        let position = row[0].parse().unwrap();
        assert!(
            checked_length(&position, &solver.solve(&position, Limit::nodes(30_000_000))).is_some(),
            "{}",
            row[1]
        );
    }
}
