//! The scene's franchise leagues: one after its season, and one in its draft.

use super::scene::{Role, Scene};
use crate::{
    franchise::{Franchise, code_in},
    support::json,
};

impl Scene {
    pub async fn run_franchises(&mut self) {
        self.play_a_year().await;
        self.begin_a_draft().await;
    }

    async fn play_a_year(&mut self) {
        let league = Franchise::found(vec![self.owner.clone()], 2, &[("game.innings", "1")]).await;
        league.draft_by_computer().await;
        let season = league.open_season(4, 0).await;
        league.simulate(&season, "END").await;

        let gm = league.boss();
        let wanted = league.cheap_relievers().await.remove(0);
        gm.claim(&[(&wanted, &league.spares(0).await[0])])
            .await
            .ok();
        gm.for_team("teamUpdate", json!({ "division": "East" }))
            .await
            .ok();
        league
            .run("leagueInvite", json!({ "username": "spectator" }))
            .await
            .ok();
        let terms = json!({ "rules": { "innings": 7 } });
        let cup = json!({ "leagueId": league.id, "name": "Cup", "teamIds": league.teams, "terms": terms });
        let cup = gm
            .mutate("tournamentCreate", cup, "competition { id }")
            .await
            .ok();
        self.know(&["id"], &cup["competition"]["id"]);

        let link = league.read("joinUrl").await["joinUrl"].take();
        self.keep(
            "a league's link",
            code_in(&link),
            &[Role::Owner, Role::Admin],
        );
        self.know(&["id"], &season);
    }

    async fn begin_a_draft(&mut self) {
        let people = vec![self.owner.clone(), self.opponent.clone()];
        let league = Franchise::found(people, 2, &[("draft.order", "drawn")]).await;
        league.run_draft("draftStart").await.ok();
        let first =
            league.read_draft("onTheClock { team { id } }").await["onTheClock"]["team"]["id"]
                .take();
        let gm = league.gms.iter().find(|gm| gm.team == first).unwrap();
        league
            .pick(gm, 1, &league.free_agents("").await[0])
            .await
            .ok();
        self.know(&["id", "draftId"], &league.draft);
        self.know(&["templateIds"], &json!([]));
    }
}
