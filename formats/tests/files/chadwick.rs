//! Chadwick reads our event files, and scores them as we do.

use std::{
    collections::{BTreeMap, HashMap},
    env, fs,
    io::Cursor,
    path::Path,
    process::Command,
};

use dugout_formats::export::{Archive, Exporter, Format, Table};

use crate::{
    exports::rows,
    games::{LEAGUES, scoresheet},
};

/// Each stat's column in our export, and in cwdaily's output.
const COLUMNS: [(&str, &str); 34] = [
    ("plate_appearances", "B_PA"),
    ("at_bats", "B_AB"),
    ("runs", "B_R"),
    ("hits", "B_H"),
    ("doubles", "B_2B"),
    ("triples", "B_3B"),
    ("home_runs", "B_HR"),
    ("runs_batted_in", "B_RBI"),
    ("walks", "B_BB"),
    ("intentional_walks", "B_IBB"),
    ("strikeouts", "B_SO"),
    ("double_plays", "B_GDP"),
    ("sacrifice_hits", "B_SH"),
    ("sacrifice_flies", "B_SF"),
    ("stolen_bases", "B_SB"),
    ("caught_stealing", "B_CS"),
    ("games_pitched", "P_G"),
    ("games_started", "P_GS"),
    ("wins", "P_W"),
    ("losses", "P_L"),
    ("saves", "P_SV"),
    ("outs_pitched", "P_OUT"),
    ("batters_faced", "P_TBF"),
    ("runs_allowed", "P_R"),
    ("earned_runs", "P_ER"),
    ("hits_allowed", "P_H"),
    ("home_runs_allowed", "P_HR"),
    ("walks_allowed", "P_BB"),
    ("strikeouts_thrown", "P_SO"),
    ("hit_by_pitch", "B_HP"),
    ("reached_on_interference", "B_XI"),
    ("hit_batters", "P_HP"),
    ("wild_pitches", "P_WP"),
    ("balks", "P_BK"),
];

/// Each fielding stat's column in our export, and how cwdaily's columns end. It has one a position.
const FIELDING_COLUMNS: [(&str, &str); 5] = [
    ("putouts", "_PO"),
    ("assists", "_A"),
    ("errors", "_E"),
    ("double_plays_turned", "_DP"),
    ("passed_balls", "_PB"),
];

/// Runs one of Chadwick's programs. It exits with 0 even when it rejects a game, so any word on stderr is a failure.
fn chadwick(program: &str, flags: &[&str], dir: &Path) -> Vec<u8> {
    let program = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../target/chadwick/bin")
        .join(program);
    let output = Command::new(program)
        .args(flags)
        .args(["-Q", "-y", "2026", "2026DUG.EVN"])
        .current_dir(dir)
        .output();
    let output = output.expect("scripts/test installs Chadwick");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && errors.is_empty(),
        "in {}: {errors}",
        dir.display()
    );
    output.stdout
}

#[test]
fn chadwick_reads_simulated_games_and_gets_the_same_lines() {
    let games = env::var("CHADWICK_GAMES").map_or(200, |games| games.parse().unwrap());
    // The folder is kept if the test fails.
    let dir = tempfile::tempdir().unwrap().keep();
    let mut archive = zip::ZipArchive::new(Cursor::new(export_zipped(games))).unwrap();
    archive.extract(&dir).unwrap();

    let boxes = String::from_utf8(chadwick("cwbox", &[], &dir)).unwrap();
    assert_eq!(boxes.matches("Game of ").count(), games as usize);
    let retrosheet_ids = compare_scores(&dir, games);
    compare_lines(&dir, &retrosheet_ids);
    fs::remove_dir_all(dir).unwrap();
}

/// Exports simulated games as event files and as CSV, all in one zip archive.
fn export_zipped(games: u32) -> Vec<u8> {
    let formats = [
        Format::Retrosheet,
        Format::Csv(Table::Games),
        Format::Csv(Table::Lines),
    ];
    let mut exporters = formats.map(|format| Exporter::new(format, 2026));
    let mut files = exporters.each_ref().map(|exporter| vec![exporter.start()]);
    for game in (0..games).map(scoresheet) {
        for (exporter, pieces) in exporters.iter_mut().zip(&mut files) {
            pieces.push(exporter.add(&game));
        }
    }
    let mut archive = Archive::default();
    let mut zipped = Vec::new();
    for (exporter, pieces) in exporters.into_iter().zip(files) {
        for piece in pieces.into_iter().chain(exporter.finish()) {
            zipped.extend(archive.add(piece).unwrap());
        }
    }
    zipped.extend(archive.finish().unwrap());
    zipped
}

/// Checks each game's score, and gives each game's Retrosheet id by our own.
fn compare_scores(dir: &Path, games: u32) -> BTreeMap<String, String> {
    let our_games = rows(&fs::read(dir.join("games.csv")).unwrap());
    let scores = rows(&chadwick("cwgame", &["-n", "-f", "0,34,35"], dir));
    assert_eq!(scores.len(), games as usize);
    let mut ids = BTreeMap::new();
    for (ours, theirs) in our_games.into_iter().zip(scores) {
        assert_eq!(
            ["retrosheet_id", "away_runs", "home_runs"].map(|column| &ours[column]),
            ["GAME_ID", "AWAY_SCORE_CT", "HOME_SCORE_CT"].map(|column| &theirs[column])
        );
        ids.insert(ours["game_id"].clone(), ours["retrosheet_id"].clone());
    }
    ids
}

fn has_misplays(game_id: &str) -> bool {
    let number: usize = game_id.trim_start_matches("game_").parse().unwrap();
    let (rules, _) = &LEAGUES[number % 2];
    rules.game.misplays
}

/// Adds up, over all positions, the fielding columns whose names have this `end`.
fn fielding_total(row: &HashMap<String, String>, end: &str) -> String {
    let counts = row
        .iter()
        .filter(|(column, _)| column.starts_with("F_") && column.ends_with(end));
    let total: u32 = counts.map(|(_, count)| count.parse::<u32>().unwrap()).sum();
    total.to_string()
}

/// Checks every stat of each man in each game.
fn compare_lines(dir: &Path, ids: &BTreeMap<String, String>) {
    let daily = rows(&chadwick("cwdaily", &["-n", "-f", "0-153"], dir));
    let mut theirs: BTreeMap<_, _> = daily
        .iter()
        .map(|row| ((&row["GAME_ID"], row["PLAYER_ID"].clone()), row))
        .collect();
    let mut differences = Vec::new();
    for line in rows(&fs::read(dir.join("lines.csv")).unwrap()) {
        let man = (&ids[&line["game_id"]], line["retrosheet_id"].clone());
        let row = theirs
            .remove(&man)
            .unwrap_or_else(|| panic!("Chadwick lacks {man:?}"));
        let mut their_counts = Vec::from(COLUMNS.map(|(ours, theirs)| (ours, row[theirs].clone())));
        // Only a game with misplays names its fielders.
        if has_misplays(&line["game_id"]) {
            their_counts
                .extend(FIELDING_COLUMNS.map(|(ours, end)| (ours, fielding_total(row, end))));
        }
        for (our_column, their_count) in their_counts {
            let our_count = &line[our_column];
            if *our_count != their_count {
                differences.push(format!(
                    "{man:?} {our_column}: {our_count} and {their_count}"
                ));
            }
        }
    }
    assert!(
        differences.is_empty() && theirs.is_empty(),
        "{} in {}: {:#?} {theirs:?}",
        differences.len(),
        dir.display(),
        &differences[..differences.len().min(20)]
    );
}
