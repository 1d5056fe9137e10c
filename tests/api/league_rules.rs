//! A league's own rules, and their versions.

use std::fs;

use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn each_change_is_a_version_that_can_be_rolled_back_and_a_game_keeps_its_own() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let game = Match::live(&server.stranger()).await;
    let short = DYNASTY
        .replace("innings = 9", "innings = 3")
        .replace("#14305a", "#112233")
        .replace("win_coins = 50", "win_coins = 0");
    let check = json!({ "source": short, "dryRun": true });
    assert_eq!(
        boss.mutate_league("leagueRulesApply", check, "league { version }")
            .await
            .ok()["league"]["version"],
        1
    );
    for _ in 0..2 {
        assert_eq!(boss.apply(&short).await.ok()["league"]["version"], 2);
    }
    assert_eq!(
        boss.read_league("gameRules { innings } theme { primaryColor } source")
            .await,
        json!({ "gameRules": { "innings": 3 }, "theme": { "primaryColor": "#112233" }, "source": short })
    );
    assert!(game.play_plainly(usize::MAX).await["inning"].number() >= 9);
    service::league_life::progression::reward_game(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
    assert_eq!(game.home.coins().await + game.away.coins().await, 2150);

    let stale = json!({ "source": DYNASTY, "baseVersion": 1 });
    assert_eq!(
        boss.mutate_league("leagueRulesApply", stale, "")
            .await
            .refusal(),
        "STALE_RULES at baseVersion"
    );
    assert_eq!(
        boss.mutate_league("leagueRulesRollBack", json!({ "version": 9 }), "")
            .await
            .refusal(),
        "INVALID_INPUT at version"
    );
    boss.mutate_league("leagueRulesRollBack", json!({ "version": 1 }), "")
        .await
        .ok();
    let league = boss
        .read_league("versions { nodes { number source } } log { nodes { action } }")
        .await;
    assert_eq!(league["versions"]["nodes"].each("/number"), [3, 2, 1]);
    assert_eq!(league["versions"]["nodes"][0]["source"], DYNASTY);
    assert_eq!(
        league["log"]["nodes"].each("/action"),
        ["APPLY_RULES", "APPLY_RULES", "GRANT_ROLE"]
    );
}

#[tokio::test]
async fn a_mistake_is_reported_with_its_line_and_key() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    for (from, to, expected) in [
        (
            "innings = 9",
            "innings = 0",
            "INVALID_RULES at source.game.innings",
        ),
        (
            "max_cards = 26",
            "max_cards = \"many\"",
            "INVALID_RULES at source.deck.max_cards",
        ),
        ("fee_percent", "fee", "INVALID_RULES at source.market.fee"),
        (
            "slug = \"dynasty\"",
            "slug = \"classic\"",
            "INVALID_RULES at source.slug",
        ),
        (
            "card_set = \"season-2025-2\"",
            "card_set = \"none\"",
            "INVALID_RULES at source.card_set",
        ),
        (
            "after_days = 365",
            "[upstream]\nurl = \"https://league.example\"",
            "HOST_NOT_ALLOWED at source.upstream.url",
        ),
        (
            "after_days = 365",
            "[charts]\nweak = \"SO 1-5, 1B 9-20\"",
            "INVALID_RULES at source.charts.weak",
        ),
    ] {
        let source = DYNASTY.replace(from, to);
        assert_eq!(boss.apply(&source).await.refusal(), expected);
        let line = source
            .lines()
            .position(|line| line.starts_with(to.lines().last().unwrap()))
            .unwrap()
            + 1;
        assert_eq!(
            boss.apply(&source).await.user_errors()[0]["line"],
            line,
            "{to}"
        );
    }
    let unfit = DYNASTY
        .replace("min_points = 2500", "min_points = 1")
        .replace("max_points = 3500", "max_points = 2");
    assert_eq!(
        boss.apply(&unfit).await.refusal(),
        "CARD_SET_UNFIT at source.card_set"
    );
    assert_eq!(boss.read_league("version").await["version"], 1);
}

#[tokio::test]
async fn only_an_admin_makes_a_league() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let admin = server.register("admin").await;
    server.appoint("admin", None).await;
    let input = json!({ "source": "format = 1\nslug = 'own'\nname = 'Own'\ncard_set = 'season-2000'\n[new_team]\ncoins = 7" });
    assert_eq!(
        boss.mutate("leagueCreate", input.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    admin.mutate("leagueCreate", input.clone(), "").await.ok();
    assert_eq!(
        admin.mutate("leagueCreate", input, "").await.refusal(),
        "LEAGUE_EXISTS at source.slug"
    );
    assert_eq!(
        server.stranger().register("fox", "own").await.coins().await,
        7
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn the_operator_checks_applies_and_rolls_back_a_file_and_imports_sheets() {
    let server = Server::start().await;
    let dir = TempDir::new().unwrap();
    let run = async |arguments: &[&str]| {
        outcome(
            dugout(dir.path())
                .current_dir(env!("CARGO_MANIFEST_DIR"))
                .env("DATABASE_URL", server.database_url())
                .arg("league")
                .args(arguments),
        )
        .await
    };
    let source = include_str!("../../examples/league/league.toml");
    let changed = dir.path().join("changed.toml");
    assert!(
        run(&["check", "examples/league/league.toml"])
            .await
            .unwrap()
            .contains("valid")
    );
    assert_eq!(
        run(&["apply", "examples/league/league.toml"])
            .await
            .unwrap(),
        "The league `river` is at version 1.\n"
    );

    fs::write(&changed, format!("{source}[game]\ninnings = 70\n")).unwrap();
    let output = dugout(dir.path())
        .args(["league", "check"])
        .arg(&changed)
        .output()
        .await
        .unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .ends_with("Line 14, `game.innings`: must be from 1 to 18.\n")
    );
    fs::write(&changed, format!("{source}[game]\ninnings = 7\n")).unwrap();
    run(&["apply", changed.to_str().unwrap()]).await.unwrap();
    assert_eq!(
        run(&["rollback", "river", "1"]).await.unwrap(),
        "The league `river` is at version 3.\n"
    );
    assert_eq!(run(&["show", "river"]).await.unwrap(), source);

    let imported = run(&[
        "import",
        "river",
        "examples/league/teams.csv",
        "examples/league/rosters.csv",
    ])
    .await
    .unwrap();
    assert_eq!(
        imported,
        "Imported: 4 teams added, 0 updated, 56 cards, 0 fixtures with 0 results.\n"
    );
}

#[tokio::test]
async fn a_league_sets_how_many_copies_a_craft_takes() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let fox = server.register("fox").await;
    boss.apply(&DYNASTY.replace("copies_for_two = 5", "copies_for_two = 7"))
        .await
        .ok();
    let copies = server.copies(&fox, 1, 8).await;
    assert_eq!(
        fox.craft(&copies[..5]).await.refusal(),
        "INVALID_RECIPE at cardIds"
    );
    let group = fox.read_team("craftable { nodes { cards { id } } }").await["craftable"]["nodes"]
        [0]["cards"]
        .each("/id");
    assert_eq!(group.len(), 7);
    fox.craft(&group).await.ok();
}
