//! What a chat shows for a pasted link.

use api::FrontEnd;
use tempfile::TempDir;

use crate::support::*;

const INDEX: &str = "<!doctype html><title>Dugout</title><div></div>";

#[tokio::test]
async fn a_link_has_a_title_and_the_score_and_a_private_games_has_neither() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("index.html"), INDEX).unwrap();
    let front_end = FrontEnd::in_folder(folder.path()).unwrap();
    let server = Server::start_with(|setup| setup.api.front_end = front_end).await;
    let stranger = server.stranger();
    let page = async |path: String| {
        stranger
            .route(&path)
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap()
    };
    // A page is sent without its preview if the database is slow.
    let previewed = async |path: String| {
        eventually("the page has a preview", async || {
            Some(page(path.clone()).await).filter(|page| page != INDEX)
        })
        .await
    };

    let game = Match::live(&stranger).await;
    game.play_an_inning().await;
    let now = game
        .read("score { home away } home { name } away { name }")
        .await;
    let title = format!(
        "{} {} at {} {}",
        now["away"]["name"].text(),
        now["score"]["away"],
        now["home"]["name"].text(),
        now["score"]["home"]
    );
    let of_game = previewed(format!("/games/{}", game.id.text())).await;
    assert!(
        of_game.contains(&format!("<title>{title}</title>")),
        "{of_game}"
    );
    assert!(
        of_game.contains(r#"<meta property="og:description" content="Top of the 2nd, 0 out"#),
        "{of_game}"
    );

    let renaming = json!({ "teamId": game.home.team, "name": r#""><script>Owls"# });
    game.home.mutate("teamUpdate", renaming, "").await.ok();
    let of_team = previewed(format!("/teams/{}", game.home.team.text())).await;
    assert!(
        of_team.contains("&lt;script&gt;Owls") && !of_team.contains("<script>"),
        "{of_team}"
    );
    assert!(
        previewed("/league?league=dynasty".into())
            .await
            .contains("og:title")
    );

    let input = json!({ "deckId": game.home.deck, "opponentTeamId": game.away.team, "mode": "LIVE", "visibility": "PRIVATE" });
    let private = game
        .home
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok();
    assert_eq!(
        page(format!("/games/{}", private["game"]["id"].text())).await,
        INDEX
    );
}
