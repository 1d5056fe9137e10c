//! Double elimination, home patterns, and a competition's own rules.

use super::*;

impl Field {
    async fn tournament(teams: usize, terms: Value) -> Self {
        let input = json!({ "seeding": "AS_GIVEN", "terms": terms });
        Self::of(teams).await.enter("tournamentCreate", input).await
    }

    async fn award_to(&self, fixture: &Value, team: &Value) {
        let side = if fixture["homeTeam"]["id"] == *team {
            "HOME"
        } else {
            "AWAY"
        };
        self.award(fixture, side).await.ok();
    }
}

#[tokio::test]
async fn a_team_from_the_losers_side_must_win_two_finals() {
    let field = Field::tournament(4, json!({ "elimination": "DOUBLE" })).await;
    let underdog = &field.managers[3].team;
    let mut has_lost = false;
    while let [fixture, ..] = &*field.open().await {
        let sides = field.sides(fixture).map(|manager| &manager.team);
        let other = sides.into_iter().find(|&team| team != underdog).unwrap();
        let is_playing = sides.contains(&underdog);
        field
            .award_to(
                fixture,
                if is_playing && has_lost {
                    underdog
                } else {
                    other
                },
            )
            .await;
        has_lost |= is_playing;
    }
    let cup = field.read("champion { id } bracket { part }").await;
    assert_eq!(cup["champion"]["id"], *underdog);
    assert!(
        cup["bracket"]
            .each("/part")
            .ends_with(&["FINAL".into(), "SECOND_FINAL".into()])
    );
    assert_eq!(field.fixtures().await.len(), 7);
}

#[tokio::test]
async fn a_series_of_seven_may_go_two_three_two() {
    let field = Field::tournament(
        2,
        json!({ "seriesLengths": [7], "homePatterns": ["TWO_THREE_TWO"] }),
    )
    .await;
    let mut hosts = String::new();
    while let [fixture] = &*field.open().await {
        hosts.push(if fixture["homeTeam"]["id"] == field.managers[0].team {
            '1'
        } else {
            '2'
        });
        field
            .award_to(fixture, &field.managers[hosts.len() % 2].team)
            .await;
    }
    assert_eq!(hosts, "1122211");
}

#[tokio::test]
async fn a_cup_is_played_under_its_own_cap_and_innings() {
    let field = Field::tournament(2, json!({ "rules": { "pointsCap": 3000, "innings": 7 } })).await;
    let fixture = field.open().await.remove(0);
    field.play(&fixture).await;
    let side = "{ roster { card { points } } }";
    let fields = format!("rules {{ innings }} home {side} away {side}");
    let game = field
        .boss
        .read(&fixture["game"]["id"], "Game", &fields)
        .await;
    assert_eq!(game["rules"]["innings"], 7);
    for side in ["home", "away"] {
        let points: i64 = game[side]["roster"]
            .each("/card/points")
            .iter()
            .map(Json::number)
            .sum();
        assert!((1..=3000).contains(&points), "{points}");
    }
}

#[tokio::test]
async fn rules_that_no_game_could_have_are_refused() {
    let field = Field::of(2).await;
    for rules in [json!({ "innings": 0 }), json!({ "pointsCap": 0 })] {
        let refusal = field
            .try_enter("tournamentCreate", json!({ "terms": { "rules": rules } }))
            .await
            .refusal();
        assert!(
            refusal.starts_with("INVALID_INPUT at terms.rules"),
            "{refusal}"
        );
    }
}
