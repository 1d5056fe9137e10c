//! A team's claims on free agents, by command and button.

use entity::{
    id::{TeamId, TemplateId},
    player_claim, team,
};

use super::{
    Asker, Press,
    names::{self, Pool},
    refusal,
};
use crate::{
    App, Result,
    holdings::{cards, rosters},
    league_life::franchises::claims::{self, NewClaim},
    platform::discord::{Arguments, Emphasis, RichText, escape, fit_lines, relative_time},
};

const ROOM: usize = 1800;

/// Adds a claim at the end of the asker's, if one is named, and shows them all.
pub(super) async fn command(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    if !league.rules.is_franchise() {
        return Err(refusal(format!(
            "{} has no free agents to claim.",
            league.rules.name
        )));
    }
    let team = asker.team_in(&league).await?;
    let drop = match arguments.text("drop") {
        Some(typed) => Some(names::own_player(app, team.id, typed).await?),
        None => None,
    };
    match arguments.text("player") {
        Some(typed) => {
            let template = names::player(app, &league, Pool::FreeAgents, typed)
                .await?
                .id;
            let old = claims::of_teams(asker.app, &[team.id]).await?;
            if !old
                .iter()
                .any(|claim| (claim.template_id, claim.drop_card_id) == (template, drop))
            {
                let new: Vec<_> = old
                    .iter()
                    .map(kept)
                    .chain([NewClaim { template, drop }])
                    .collect();
                claims::set(asker.app, asker.viewer()?, team.id, &new).await?;
            }
        }
        None if drop.is_some() => return Err(refusal("Name the player to claim as well.")),
        None => {}
    }
    message(app, &team).await
}

pub(super) async fn withdraw(
    asker: &Asker<'_>,
    team: TeamId,
    template: TemplateId,
    rank: i32,
) -> Result<RichText> {
    let old = claims::of_teams(asker.app, &[team]).await?;
    let others = old
        .iter()
        .filter(|claim| (claim.template_id, claim.rank) != (template, rank));
    let others: Vec<_> = others.map(kept).collect();
    let team = claims::set(asker.app, asker.viewer()?, team, &others).await?;
    message(&asker.reader, &team).await
}

fn kept(claim: &player_claim::Model) -> NewClaim {
    NewClaim {
        template: claim.template_id,
        drop: claim.drop_card_id,
    }
}

async fn message(app: &App, team: &team::Model) -> Result<RichText> {
    let claims = claims::of_teams(app, &[team.id]).await?;
    if claims.is_empty() {
        return Ok(RichText::new("You have no claims. Make one with /claim."));
    }
    let wanted: Vec<_> = claims.iter().map(|claim| claim.template_id).collect();
    let wanted = cards::templates(app, &wanted).await?;
    let dropped = cards::many(
        &app.db,
        claims.iter().filter_map(|claim| claim.drop_card_id),
    )
    .await?;

    let mut lines = Vec::new();
    let mut buttons = Vec::new();
    for claim in &claims {
        let template = wanted
            .iter()
            .find(|template| template.id == claim.template_id);
        let name = template.map_or("", |template| &template.card.0.name);
        let drop = dropped
            .iter()
            .find(|card| Some(card.row.id) == claim.drop_card_id);
        let drop = drop.map(|card| format!(", dropping {}", escape(card.name())));
        lines.push(format!(
            "{}. {}{}",
            claim.rank + 1,
            escape(name),
            drop.unwrap_or_default()
        ));
        let press = Press::Unclaim {
            team: team.id,
            template: claim.template_id,
            rank: claim.rank,
        };
        buttons.push(press.button(format!("Withdraw {name}"), Emphasis::Plain));
    }
    let year = rosters::years(app, &[team.league_id]).await?.pop();
    let when = year.map(|year| relative_time(year.row.claims_at));
    let when = when.unwrap_or_default();
    let content = format!(
        "Your claims are secret, and are settled {when}.\n{}",
        fit_lines(&lines, ROOM)
    );
    Ok(RichText {
        buttons,
        ..RichText::new(content)
    })
}
