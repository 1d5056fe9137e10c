//! The scene's commissioner's business: a service, a dispute, a season and a gauntlet.

use super::scene::{Role, Scene};
use crate::{card_import::files, support::*};

const COMPLAINT: &str = "The card says otherwise";

impl Scene {
    pub async fn run_a_league(&mut self) {
        self.dispute_a_selection().await;
        self.play_a_season().await;
        let run = self
            .owner
            .mutate(
                "gauntletStart",
                json!({ "teamId": self.owner.team }),
                "gauntlet { id offer { id } }",
            )
            .await
            .ok()["gauntlet"]
            .take();
        self.know(&["id", "gauntletId"], &run["id"]);
        self.know(&["templateId"], &run["offer"][0]["id"]);
        self.know(&["fixtureId"], &json!("none"));
        self.know(&["deadline"], &json!("2100-01-01T00:00:00Z"));
        self.know(
            &["contentBase64"],
            &files("", "Team,Coins\nHerons,5\nVoles,many\n")[0]["contentBase64"],
        );
    }

    async fn dispute_a_selection(&mut self) {
        let boss = self.server.found(&self.service.league()).await;
        boss.mutate_league("upstreamKeySet", json!({ "key": LeagueService::KEY }), "")
            .await
            .ok();
        let mut sides = Vec::new();
        for (path, username, user) in [
            ("/teams/1", "opponent", &self.opponent),
            ("/teams/3", "owner", &self.owner),
        ] {
            let team = &path["/teams/".len()..];
            self.service
                .suffer(path, Mishap::Answers(200, r#"{"name":"Unmanaged"}"#.into()));
            let team = boss
                .mutate_league(
                    "upstreamTeamSync",
                    json!({ "upstreamId": team }),
                    "team { id }",
                )
                .await
                .ok()["team"]["id"]
                .take();
            boss.mutate_with_reason(
                "teamManagersReplace",
                json!({ "teamId": team, "usernames": [username] }),
                "",
            )
            .await
            .ok();
            let deck = user.read(&team, "Team", "decks { id }").await["decks"][0]["id"].take();
            sides.push(Manager {
                team,
                deck,
                ..user.clone()
            });
        }
        let [home, away] = [1, 0].map(|side| sides[side].clone());
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE" });
        let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        self.service.suffer(
            "/teams/1",
            Mishap::Answers(200, r#"{"name":"Unmanaged"}"#.into()),
        );
        let game = Match { home, away, id }.started().await;
        let to_selection = async || {
            game.play(|turn| {
                (turn["decision"]["kind"] != "SELECT_RESULT").then(|| default_option(turn))
            })
            .await
        };
        let turn = to_selection().await;
        game.play_plainly(1).await;
        to_selection().await;
        let input = json!({ "gameId": game.id, "sequence": turn["sequence"].number() + 1, "reason": COMPLAINT });
        let dispute = game
            .home
            .mutate("disputeFile", input, "dispute { id }")
            .await
            .ok()["dispute"]["id"]
            .take();
        // Left paused, so that its clock does not run out.
        for power in ["gamePause", "gameResume", "gamePause"] {
            boss.mutate_with_reason(power, json!({ "gameId": game.id }), "")
                .await
                .ok();
        }
        self.know(&["id"], &game.id);
        self.know(&["id", "disputeId"], &dispute);
        self.know(&["slug"], &json!("birds"));
        let scouted =
            "SELECT 'template_' || replace(template_id::text, '-', '') AS id FROM scouting_reports";
        self.know(
            &["scoutedTemplateId"],
            &self.server.rows(scouted).await[0]["id"],
        );
        self.keep(
            "a dispute",
            COMPLAINT,
            &[Role::Owner, Role::Opponent, Role::Admin],
        );
        self.keep("the key of a league's service", LeagueService::KEY, &[]);
        self.keep(
            "a league's service",
            &self.service.url.clone(),
            &[Role::Admin],
        );
    }

    async fn play_a_season(&mut self) {
        let league = self.owner.read_team("league { id }").await["league"]["id"].take();
        let teams = json!([self.opponent.team, self.spectator.team]);
        let input = json!({ "leagueId": league, "name": "Spring", "teamIds": teams, "meetings": 1, "playoffTeams": 2, "terms": {} });
        let season = self
            .admin
            .mutate(
                "seasonCreate",
                input,
                "competition { id fixtures { nodes { id } } }",
            )
            .await
            .ok()["competition"]
            .take();
        let result = json!({ "fixtureId": season["fixtures"]["nodes"][0]["id"], "winner": "HOME", "homeRuns": 1, "awayRuns": 0, "reason": "Played by post" });
        self.admin.mutate("fixtureResultSet", result, "").await.ok();
        self.know(&["id", "competitionId"], &season["id"]);
        self.know(&["teamIds"], &teams);

        self.server.queue_rests().await;
        let playoff = self
            .spectator
            .query(
                "{ viewer { games(status: PENDING) { nodes { id } } } }",
                json!({}),
            )
            .await
            .ok();
        let playoff = &playoff["games"]["nodes"][0]["id"];
        let stake =
            json!({ "gameId": playoff, "teamId": self.owner.team, "pot": "HITS", "bid": "CALL" });
        self.owner.mutate("potStake", stake, "").await.ok();
        self.owner
            .mutate(
                "clientEventsRecord",
                json!({ "events": [{ "name": "screen_viewed" }] }),
                "",
            )
            .await
            .ok();
        // A side with no deck for its scheduled game has a warning.
        let deck = json!({ "deckId": self.spectator.deck });
        self.spectator.mutate("deckDelete", deck, "").await.ok();
        self.know(&["id"], playoff);
    }
}
