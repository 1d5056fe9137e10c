//! Two GMs who draft against a computer club, and then claim players day after day, through the faults.

use chrono::{TimeDelta, Utc};
use sea_orm::ConnectionTrait;
use service::Database;
use tokio::sync::watch;

use super::{crowd::Crowd, listeners::Listener};
use crate::{
    franchise::Franchise,
    support::{Client, Json, Manager, Value, eventually, json, mutation},
};

/// The two GMs make this many picks.
pub const PICKS_BY_HAND: usize = 64;

/// A day of claims takes as many turns of play as so many picks do.
const PICKS_A_DAY: usize = 8;

pub struct Drafters {
    league: Franchise,
    db: Database,
    /// The turns of play between two picks.
    pace: usize,
    is_over: watch::Receiver<bool>,
}

impl Drafters {
    pub async fn found(
        client: &Client,
        db: Database,
        pace: usize,
        is_over: watch::Receiver<bool>,
        listener: &mut Listener,
    ) -> Self {
        let gms = vec![
            client.register("gm0", "dynasty").await,
            client.register("gm1", "dynasty").await,
        ];
        // Claims are due only when the run brings their time forward.
        let claims_day = (Utc::now() + TimeDelta::days(3))
            .format("%A")
            .to_string()
            .to_lowercase();
        let league = Franchise::found(gms, 3, &[("moves.claims_day", &claims_day)]).await;
        listener.listen_to(league.boss(), &league.id).await;
        league.run_draft("draftStart").await.ok();
        Self {
            league,
            db,
            pace,
            is_over,
        }
    }

    pub async fn run(mut self, crowd: &Crowd) {
        for node in 0..PICKS_BY_HAND {
            self.pick(crowd, node).await;
            self.let_play_go_on(crowd, 1).await;
        }
        self.wait_for(crowd, &self.league.draft, "Draft", "status", |draft| {
            draft["status"] == "COMPLETED"
        })
        .await;
        for day in 0.. {
            self.claim(crowd, day).await;
            if *self.is_over.borrow() {
                return;
            }
            self.let_play_go_on(crowd, PICKS_A_DAY).await;
        }
    }

    async fn let_play_go_on(&mut self, crowd: &Crowd, picks: usize) {
        let mut turns = crowd.turns.subscribe();
        let next = *turns.borrow() + picks * self.pace;
        tokio::select! {
            _ = turns.wait_for(|&turns| turns >= next) => {}
            _ = self.is_over.wait_for(|&is_over| is_over) => {}
        }
    }

    async fn wait_for(
        &self,
        crowd: &Crowd,
        id: &Value,
        typename: &str,
        fields: &str,
        holds: impl Fn(&Value) -> bool,
    ) -> Value {
        eventually(fields, async || {
            Some(read(crowd, self.league.boss(), id, typename, fields).await).filter(&holds)
        })
        .await
    }

    async fn pick(&self, crowd: &Crowd, node: usize) {
        let Franchise { gms, draft, .. } = &self.league;
        let gm_of = |draft: &Value| {
            gms.iter()
                .find(|gm| gm.team == draft["onTheClock"]["team"]["id"])
        };
        let room = self
            .wait_for(
                crowd,
                draft,
                "Draft",
                "onTheClock { number team { id } }",
                |draft| gm_of(draft).is_some(),
            )
            .await;
        let gm = gm_of(&room).unwrap();
        let number = &room["onTheClock"]["number"];
        let template =
            read(crowd, gm, draft, "Draft", "suggestion { id }").await["suggestion"]["id"].take();
        let input = json!({ "draftId": draft, "number": number, "templateId": template });
        crowd
            .insist(gm, node, mutation("draftPick", input, ""))
            .await;
        crowd.note(|journal| journal.picks.push(format!("{number} {}", template.text())));
    }

    /// Both GMs claim the same two players, so each is to win one.
    async fn claim(&self, crowd: &Crowd, node: usize) {
        let league = &self.league;
        let fields = "franchise { freeAgents(first: 2, isOnWaivers: false, filter: { role: RELIEVER, maxPoints: 30 }) {
            nodes { template { id } }
        } }";
        let wanted = read(crowd, league.boss(), &league.id, "League", fields).await["franchise"]["freeAgents"]["nodes"].each("/template/id");
        for gm in &league.gms {
            let roster = read(
                crowd,
                gm,
                &gm.team,
                "Team",
                "roster { players { status card { id } } }",
            )
            .await;
            let spares = roster["roster"]["players"]
                .list()
                .iter()
                .filter(|player| player["status"] == "RESERVE");
            let claim = |(template, spare): (&Value, &Value)| json!({ "templateId": template, "dropCardId": spare["card"]["id"] });
            let claims: Value = wanted.iter().zip(spares).map(claim).collect();
            crowd
                .insist(
                    gm,
                    node,
                    mutation(
                        "claimsSet",
                        json!({ "teamId": gm.team, "claims": claims }),
                        "",
                    ),
                )
                .await;
        }

        let bring_forward = "UPDATE franchises SET claims_at = now()
            WHERE EXISTS (SELECT FROM player_claims) AND league_id NOT IN (SELECT league_id FROM competitions)";
        eventually("claims are due", async || {
            self.db.execute_unprepared(bring_forward).await.ok()
        })
        .await;
        self.wait_for(
            crowd,
            &league.boss().team,
            "Team",
            "claims { drop { id } }",
            |team| team["claims"] == json!([]),
        )
        .await;
        crowd.note(|journal| {
            journal
                .claims
                .extend(wanted.iter().map(|template| template.text().into()))
        });
    }
}

async fn read(crowd: &Crowd, gm: &Manager, id: &Value, typename: &str, fields: &str) -> Value {
    let query = format!("{{ node(id: {id}) {{ ... on {typename} {{ {fields} }} }} }}");
    crowd.insist(gm, 0, json!({ "query": query })).await
}
