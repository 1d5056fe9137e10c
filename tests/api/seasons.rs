//! Cards from a real season's tables, and the replay of that season.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::support::*;

/// A made-up season, with the traps of the real tables: stints, other years and leagues, a BOM,
/// Latin-1, empty cells, a column in another case, and players whom a table lacks.
fn write_season(dir: &Path) {
    let tables: [(&str, &[u8]); 7] = [
        ("Teams", b"\xef\xbb\xbfyearID,lgID,teamID,G,W,L,R,name\n1950,AL,FOX,154,80,74,700,Foxes\n1950,NL,OWL,154,74,80,650,Owls\n"),
        ("People", b"playerID,nameFirst,nameLast,bats,throws\nout,Out,Fi\xe9lder,B,R\nshort,Short,Stop,L,R\nace,The,Ace,R,L\nminor,Minor,Leaguer,R,R\n"),
        (
            "Batting",
            b"playerID,yearID,teamID,lgID,G,AB,R,H,2B,3B,HR,SB,CS,BB,SO,HBP,SF\n\
              out,1950,FOX,AL,40,150,20,45,8,1,9,1,,20,25,1,\nout,1950,OWL,NL,100,380,60,120,20,2,21,2,,50,60,2,\n\
              out,1949,FOX,AL,150,600,10,60,1,0,0,0,,5,200,0,\nshort,1950,FOX,AL,150,560,70,140,20,8,2,30,,35,50,3,\n\
              ace,1950,FOX,AL,35,90,3,12,1,0,0,0,,2,40,0,\nminor,1950,FED,FL,150,560,70,140,20,8,2,30,,35,50,3,\n",
        ),
        ("Pitching", b"playerID,yearID,teamID,lgID,G,GS,SV,IPOuts,H,HR,BB,SO,HBP,BFP,SH,SF,GIDP\nace,1950,FOX,AL,35,35,0,840,240,20,70,180,4,1150,,,\n"),
        ("Fielding", b"playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS\nout,1950,NL,OF,140,,300,8,5,,\nshort,1950,AL,SS,150,,280,450,25,,\nace,1950,AL,P,35,,9,40,2,,\n"),
        ("FieldingOFsplit", b"playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS\n"),
        ("Appearances", b"playerID,yearID,teamID,lgID,G_c,G_1b,G_2b,G_3b,G_ss,G_lf,G_cf,G_rf,G_dh\nout,1950,OWL,NL,0,0,0,0,0,2,138,0,\n"),
    ];
    for (table, contents) in tables {
        fs::write(dir.join(format!("{table}.csv")), contents).unwrap();
    }
}

async fn generate(dir: &Path, year: &str) -> Result<String, String> {
    outcome(
        dugout(dir)
            .args([
                "cards", "generate", "--lahman", ".", "--year", year, "--out", "set.json",
            ])
            .current_dir(dir),
    )
    .await
}

#[tokio::test]
async fn cards_are_generated_from_the_lahman_tables() {
    let dir = TempDir::new().unwrap();
    write_season(dir.path());
    assert_eq!(
        generate(dir.path(), "1950").await.unwrap(),
        "Wrote 2 hitters and 1 pitchers of 1950 to set.json\n"
    );
    let set: domain::card::CardSet =
        serde_json::from_slice(&fs::read(dir.path().join("set.json")).unwrap()).unwrap();
    assert_eq!(set.check(), Ok(()));

    let cards = serde_json::to_value(&set.cards).unwrap();
    assert_eq!(
        cards.each("/name"),
        ["Out Fiélder", "Short Stop", "The Ace"]
    );
    assert_eq!(cards.each("/club"), ["Owls", "Foxes", "Foxes"]);
    assert_eq!(cards.each("/hand"), ["switch", "left", "left"]);
    assert!(
        cards[0]["fielding"].text().starts_with("CF+")
            && cards[1]["fielding"].text().starts_with("SS+")
    );
    assert!(
        cards[0]["points"].number() > cards[1]["points"].number()
            && cards[1]["speed"].number() > cards[0]["speed"].number()
    );
    assert_eq!(
        (&cards[2]["role"], &cards[2]["ip"]),
        (&json!("starter"), &json!(8))
    );
}

#[tokio::test]
async fn what_is_wrong_with_the_tables_is_named() {
    let dir = TempDir::new().unwrap();
    assert!(
        generate(dir.path(), "1950")
            .await
            .unwrap_err()
            .contains("cannot read ./Teams.csv")
    );
    write_season(dir.path());
    assert!(
        generate(dir.path(), "1951")
            .await
            .unwrap_err()
            .contains("Teams.csv has no AL or NL rows for 1951")
    );

    let pitching = fs::read_to_string(dir.path().join("Pitching.csv")).unwrap();
    for (from, to, expected) in [
        ("IPOuts", "IP", "Pitching.csv has no column `IPouts`"),
        (
            "840",
            "-3",
            "line 2: `-3` in column `IPouts` is not a count",
        ),
    ] {
        fs::write(dir.path().join("Pitching.csv"), pitching.replace(from, to)).unwrap();
        assert!(
            generate(dir.path(), "1950")
                .await
                .unwrap_err()
                .contains(expected)
        );
    }
    assert!(!dir.path().join("set.json").exists());
}

#[tokio::test]
async fn a_second_edition_is_replayed_with_misplays_and_close_to_its_real_runs() {
    let dir = TempDir::new().unwrap();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards/season-2025-2.json");
    let arguments = ["sim", "season", "--json", "--cards", file];
    let replay = outcome(dugout(dir.path()).args(arguments)).await.unwrap();
    let replay: Value = serde_json::from_str(&replay).unwrap();
    for (figure, share) in [
        ("/runsPerTeamGame", 0.03),
        ("/perTeamGame/earnedRuns", 0.03),
        ("/perTeamGame/errors", 0.15),
        ("/perTeamGame/hitByPitch", 0.15),
        ("/perTeamGame/wildPitches", 0.15),
        ("/perTeamGame/stolenBases", 0.15),
        ("/perTeamGame/caughtStealing", 0.15),
        ("/perTeamGame/doublePlays", 0.15),
    ] {
        let replayed = replay.pointer(figure).unwrap().as_f64().unwrap();
        let real = replay["real"].pointer(figure).unwrap().as_f64().unwrap();
        assert!(
            (replayed / real - 1.0).abs() <= share,
            "{figure}: {replayed} and {real}"
        );
    }
}

#[tokio::test]
async fn a_shipped_season_is_replayed_close_to_its_real_figures() {
    let dir = TempDir::new().unwrap();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards/season-2000.json");
    let replay = outcome(
        dugout(dir.path()).args(["sim", "season", "--seed", "1", "--json", "--cards", file]),
    )
    .await;
    let replay: Value = serde_json::from_str(&replay.unwrap()).unwrap();
    for (figure, tolerance) in [
        ("avg", 0.004),
        ("obp", 0.004),
        ("slg", 0.008),
        ("runsPerTeamGame", 0.514),
    ] {
        let replayed = replay[figure].as_f64().unwrap();
        let real = replay["real"][figure].as_f64().unwrap();
        assert!(
            (replayed - real).abs() <= tolerance,
            "{figure}: {replayed} and {real}"
        );
    }
    assert!(replay["games"].number() > 2400 && replay["recordCorrelation"].as_f64() > Some(0.4));

    write_season(dir.path());
    generate(dir.path(), "1950").await.unwrap();
    let thin = outcome(
        dugout(dir.path())
            .args(["sim", "season", "--cards", "set.json"])
            .current_dir(dir.path()),
    )
    .await;
    assert!(
        thin.unwrap_err()
            .contains("has too few cards to take the field")
    );
}
