//! The commands that need no server of their own.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn a_wrong_setting_is_named_wherever_it_is_set() {
    let dir = TempDir::new().unwrap();
    let refusal = async |command: &mut tokio::process::Command| {
        outcome(command.arg("serve")).await.unwrap_err()
    };
    assert!(
        refusal(dugout(dir.path()).args(["--listen", "nowhere"]))
            .await
            .contains("--listen or DUGOUT_LISTEN is wrong: `nowhere` is not a HOST:PORT")
    );
    assert!(
        refusal(dugout(dir.path()).env("DUGOUT_DATABASE_CONNECTIONS", "many"))
            .await
            .contains("DUGOUT_DATABASE_CONNECTIONS is wrong")
    );
    assert!(
        refusal(dugout(dir.path()).env("REDIS_URL", "nonsense"))
            .await
            .contains("REDIS_URL is wrong")
    );
    let secret =
        refusal(dugout(dir.path()).env("DATABASE_URL", "mysql://root:hunter2@localhost")).await;
    assert!(secret.contains("DATABASE_URL is wrong") && !secret.contains("hunter2"));
    let misspelt = refusal(
        dugout(dir.path())
            .env("DUGOUT_LISTEN", "127.0.0.1:0")
            .env("DUGOUT_LISTN", "1")
            .args(["--postgres-bin", "/nowhere"]),
    )
    .await;
    assert!(
        misspelt.contains("DUGOUT_LISTN is not a setting")
            && misspelt.contains("--postgres-bin or DUGOUT_POSTGRES_BIN is wrong"),
        "{misspelt}"
    );

    for (file, expected) in [
        ("lisen = 1", "unknown field `lisen`"),
        ("listen = 80", "`80` is not a HOST:PORT"),
        ("listen = 8.5", "must be text"),
        ("\nsmtp_url = hunter2", "wrong at line 2"),
        ("smtp_url = 'smtp://a:hunter2@127.0.0.1'", "also needs --mail-from"),
        ("cors_origins = ['https://example.com/app']", "origins such as"),
        ("trusted_proxies = ['10.0.0.0/8', 'near']", "`near` is not an address"),
        ("allowed_hosts = '*.example.com'", "a host looks like"),
        ("image_hosts = ['example.com/cards']", "a host looks like"),
        ("demo = 'yes'", "on or off"),
        ("web_dir = true", "must be text"),
        ("rate_limits = 'some'", "on or off"),
        ("log = 'warning'", "`warning` is not one of"),
        ("listen = 'nowhere'", "`listen` in "),
    ] {
        fs::write(dir.path().join("dugout.toml"), file).unwrap();
        let refusal = refusal(&mut dugout(dir.path())).await;
        assert!(refusal.contains(expected) && refusal.contains("dugout.toml"), "{refusal}");
        assert!(!refusal.contains("hunter2"));
    }
    // A flag overrules the environment, which overrules the file.
    assert!(refusal(dugout(dir.path()).env("DUGOUT_LISTEN", "second")).await.contains("`second`"));
    assert!(
        refusal(dugout(dir.path()).env("DUGOUT_LISTEN", "second").args(["--listen", "first"]))
            .await
            .contains("`first`")
    );
}

#[tokio::test]
async fn verify_checks_a_saved_history_and_finds_a_changed_die() {
    let (server, dir) = (Server::start().await, TempDir::new().unwrap());
    let game = Match::live(&server.stranger()).await;
    let verify = async |pages: &[Value]| {
        let file = dir.path().join("history.json");
        fs::write(&file, pages.iter().map(Value::to_string).collect::<String>()).unwrap();
        outcome(dugout(dir.path()).args(["verify", "--file"]).arg(file)).await
    };
    game.play_plainly(40).await;
    assert!(
        verify(&game.history_pages().await).await.unwrap_err().contains("its seed is still secret")
    );

    game.concede().await;
    let mut pages = game.history_pages().await;
    let dice = game.history().await.iter().filter(|event| event["roll"].is_number()).count();
    assert_eq!(
        verify(&pages).await.unwrap(),
        format!("The seed matches the commitment, and all {dice} dice follow from it.\n")
    );
    assert!(verify(&pages[..1]).await.unwrap_err().contains("the last page of events is missing"));
    assert!(verify(&pages[1..]).await.unwrap_err().contains("die 0 is missing"));

    let die = pages[0]["data"]["game"]["events"]["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|event| event["index"] == 3)
        .unwrap();
    die["roll"] = json!(die["roll"].number() % 20 + 1);
    assert!(verify(&pages).await.unwrap_err().contains("die 3 is recorded as"));
}

/// A made-up season, with the traps of the real tables: stints, other years and leagues, a BOM,
/// Latin-1, empty cells, a column in another case, and players whom a table lacks.
fn write_season(dir: &Path) {
    let tables: [(&str, &[u8]); 7] = [
        ("Teams", b"\xef\xbb\xbfyearID,lgID,teamID,G,name\n1950,AL,FOX,154,Foxes\n1950,NL,OWL,154,Owls\n"),
        ("People", b"playerID,nameFirst,nameLast,bats,throws\nout,Out,Fi\xe9lder,B,R\nshort,Short,Stop,L,R\nace,The,Ace,R,L\nminor,Minor,Leaguer,R,R\n"),
        (
            "Batting",
            b"playerID,yearID,teamID,lgID,G,AB,R,H,2B,3B,HR,SB,CS,BB,SO,HBP,SF\n\
              out,1950,FOX,AL,40,150,20,45,8,1,9,1,,20,25,1,\nout,1950,OWL,NL,100,380,60,120,20,2,21,2,,50,60,2,\n\
              out,1949,FOX,AL,150,600,10,60,1,0,0,0,,5,200,0,\nshort,1950,FOX,AL,150,560,70,140,20,8,2,30,,35,50,3,\n\
              ace,1950,FOX,AL,35,90,3,12,1,0,0,0,,2,40,0,\nminor,1950,FED,FL,150,560,70,140,20,8,2,30,,35,50,3,\n",
        ),
        ("Pitching", b"playerID,yearID,teamID,lgID,G,GS,SV,IPOuts,H,HR,BB,SO,HBP,BFP,SH,GIDP\nace,1950,FOX,AL,35,35,0,840,240,20,70,180,4,1150,,\n"),
        ("Fielding", b"playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS\nout,1950,NL,OF,140,,300,8,5,,\nshort,1950,AL,SS,150,,280,450,25,,\nace,1950,AL,P,35,,9,40,2,,\n"),
        ("FieldingOFsplit", b"playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS\n"),
        ("Appearances", b"playerID,yearID,lgID,G_c,G_1b,G_2b,G_3b,G_ss,G_lf,G_cf,G_rf,G_dh\nout,1950,NL,0,0,0,0,0,2,138,0,\n"),
    ];
    for (table, contents) in tables {
        fs::write(dir.join(format!("{table}.csv")), contents).unwrap();
    }
}

async fn generate(dir: &Path, year: &str) -> Result<String, String> {
    outcome(
        dugout(dir)
            .args(["cards", "generate", "--lahman", ".", "--year", year, "--out", "set.json"])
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
    assert_eq!(cards.each("/name"), ["Out Fiélder", "Short Stop", "The Ace"]);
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
    assert_eq!((&cards[2]["role"], &cards[2]["ip"]), (&json!("starter"), &json!(8)));
}

#[tokio::test]
async fn what_is_wrong_with_the_tables_is_named() {
    let dir = TempDir::new().unwrap();
    assert!(generate(dir.path(), "1950").await.unwrap_err().contains("cannot read ./Teams.csv"));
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
        ("840", "-3", "line 2: `-3` in column `IPouts` is not a count"),
    ] {
        fs::write(dir.path().join("Pitching.csv"), pitching.replace(from, to)).unwrap();
        assert!(generate(dir.path(), "1950").await.unwrap_err().contains(expected));
    }
    assert!(!dir.path().join("set.json").exists());
}
