//! The commands that need no server of their own.

use std::fs;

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
        (
            "smtp_url = 'smtp://a:hunter2@127.0.0.1'",
            "also needs --mail-from",
        ),
        (
            "cors_origins = ['https://example.com/app']",
            "origins such as",
        ),
        (
            "trusted_proxies = ['10.0.0.0/8', 'near']",
            "`near` is not an address",
        ),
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
        assert!(
            refusal.contains(expected) && refusal.contains("dugout.toml"),
            "{refusal}"
        );
        assert!(!refusal.contains("hunter2"));
    }
    // A flag overrules the environment, which overrules the file.
    assert!(
        refusal(dugout(dir.path()).env("DUGOUT_LISTEN", "second"))
            .await
            .contains("`second`")
    );
    assert!(
        refusal(
            dugout(dir.path())
                .env("DUGOUT_LISTEN", "second")
                .args(["--listen", "first"])
        )
        .await
        .contains("`first`")
    );
}

#[tokio::test]
async fn verify_checks_a_saved_history_and_finds_a_changed_die() {
    let server = Server::start().await;
    let dir = TempDir::new().unwrap();
    let game = Match::live(&server.stranger()).await;
    let verify = async |pages: &[Value]| {
        let file = dir.path().join("history.json");
        fs::write(
            &file,
            pages.iter().map(Value::to_string).collect::<String>(),
        )
        .unwrap();
        outcome(dugout(dir.path()).args(["verify", "--file"]).arg(file)).await
    };
    game.play_plainly(40).await;
    assert!(
        verify(&game.history_pages().await)
            .await
            .unwrap_err()
            .contains("its seed is still secret")
    );

    game.concede().await;
    let mut pages = game.history_pages().await;
    let dice = game
        .history()
        .await
        .iter()
        .filter(|event| event["roll"].is_number())
        .count();
    assert_eq!(
        verify(&pages).await.unwrap(),
        format!("The seed matches the commitment, and all {dice} dice follow from it.\n")
    );
    assert!(
        verify(&pages[..1])
            .await
            .unwrap_err()
            .contains("the last page of events is missing")
    );
    assert!(
        verify(&pages[1..])
            .await
            .unwrap_err()
            .contains("die 0 is missing")
    );

    let die = pages[0]["data"]["game"]["events"]["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|event| event["index"] == 3)
        .unwrap();
    die["roll"] = json!(die["roll"].number() % 20 + 1);
    assert!(
        verify(&pages)
            .await
            .unwrap_err()
            .contains("die 3 is recorded as")
    );
}
