//! Keepers, and the rollover from a finished season to the next year's draft.

use domain::franchise::{
    DraftOrder, Player,
    computer::{self, Market},
    draft as draft_rules,
};
use entity::{
    admin_entry::Action,
    competition,
    id::{CardId, LeagueId, TeamId},
    notification,
    roster_move::Kind,
    roster_plan, team,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, TransactionTrait};

use super::claims;
use crate::{
    App, Code, Result,
    holdings::{
        cards,
        leagues::{self, League},
        rosters::{Franchise, Phase, Roster, Transaction},
        teams,
    },
    people::{accounts::Viewer, inbox},
    platform::text,
};

/// The cards of the players whom a team has named as its keepers. `None` leaves them to the computer.
pub fn keepers(roster: &Roster) -> Option<Vec<CardId>> {
    let named = roster.plan.keepers.as_ref()?.iter();
    Some(
        named
            .filter_map(|id| roster.player(id))
            .map(|held| held.card.row.id)
            .collect(),
    )
}

/// Names the players whom a team takes into the next year. `None` leaves them to the computer.
pub async fn set_keepers(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    cards: Option<Vec<CardId>>,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let franchise = Franchise::lock_for_gm(app, &txn, viewer, team).await?;
    franchise.require_drafted()?;
    let roster = franchise.roster(team).await?;
    let keepers = match cards {
        Some(cards) => Some(checked_keepers(&franchise, &roster, &cards).await?),
        None => None,
    };
    franchise
        .save_plan(roster_plan::Model {
            keepers,
            ..roster.plan
        })
        .await?;
    let team = teams::get(&txn, team).await?;
    txn.commit().await?;
    Ok(team)
}

async fn checked_keepers(
    franchise: &Franchise<'_>,
    roster: &Roster,
    cards: &[CardId],
) -> Result<Vec<String>> {
    let rules = &franchise.league.rules;
    if cards.len() > rules.roster.keepers.into() {
        let message = format!(
            "A team may keep {}.",
            text::counted(rules.roster.keepers, "player")
        );
        return Err(Code::LimitReached.at("cardIds", message).into());
    }
    let mut players = Vec::<Player>::new();
    for &card in cards {
        let player = &roster.named(card, "cardIds")?.player;
        if players.iter().all(|other| other.id() != player.id()) {
            players.push(player.clone());
        }
    }
    let ids = players
        .iter()
        .map(|player| player.id().to_owned())
        .collect();
    let picks = draft_rules::rounds(rules, franchise.year.row.year + 1).into();
    let outcome = franchise.weigh(players, move |limits, kept, pool| {
        limits.complete(kept, pool, picks).map(drop)
    });
    outcome
        .await?
        .map_err(|fault| franchise.illegal(roster.team, &fault, "cardIds"))?;
    Ok(ids)
}

/// Ends the year. Each team keeps its keepers, everyone else is free, and the next draft waits to start.
///
/// With `card_set`, the league moves to that set first.
pub async fn roll_over(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    card_set: Option<&str>,
) -> Result<League> {
    let (_, by) = leagues::run_by(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    if card_set.is_some() {
        cards::lock_sets(&txn).await?;
    }
    let mut franchise = Franchise::lock(app, &txn, id).await?;
    require_year_over(&franchise).await?;
    if let Some(slug) = card_set {
        move_to_set(&mut franchise, slug).await?;
    }

    let order = match franchise.league.rules.draft.order {
        DraftOrder::ReverseStandings => super::worst_first(&franchise).await?,
        DraftOrder::Given | DraftOrder::Drawn => Vec::new(),
    };
    claims::clear(&franchise).await?;
    franchise.begin_next_year().await?;
    for team in franchise.team_ids() {
        carry_over(&mut franchise, team).await?;
    }
    franchise.open_draft(order).await?;

    let summary = format!("Rolled over to year {}.", franchise.year.row.year);
    by.log_entry(app, Action::RunFranchise, id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    let league = franchise.league;
    txn.commit().await?;
    Ok(league)
}

async fn require_year_over(franchise: &Franchise<'_>) -> Result<()> {
    let under_way = competition::Entity::find()
        .filter(competition::Column::LeagueId.eq(franchise.league.id))
        .filter(competition::Column::Status.eq(competition::Status::Active));
    let message = match under_way.one(franchise.txn).await? {
        Some(competition) => format!("{} must end first.", competition.name),
        None if franchise.year.phase() == Phase::Offseason => return Ok(()),
        None => format!(
            "Year {} has yet to play its season.",
            franchise.year.row.year
        ),
    };
    Err(Code::WrongPhase.at("", message).into())
}

async fn move_to_set(franchise: &mut Franchise<'_>, slug: &str) -> Result<()> {
    let Franchise { app, txn, .. } = *franchise;
    let league = franchise.league.id;
    let set = cards::find_set_by_slug(txn, text::plain("cardSet", slug, 100)?).await?;
    let Some(set) = set.filter(|set| set.league_id.is_none_or(|owner| owner == league)) else {
        return Err(Code::CardSetNotOwned
            .at("cardSet", "The league may use no set of this name.")
            .into());
    };
    leagues::use_card_set(app, txn, league, &set).await?;
    *franchise = Franchise::lock(app, txn, league).await?;
    cards::check_fit_for(
        &franchise.league.rules,
        &franchise.set.cards,
        &mut app.rng(),
    )
    .map_err(|error| error.moved_to("cardSet"))
}

/// Releases all but a team's keepers, who get their cards of the league's present set.
async fn carry_over(franchise: &mut Franchise<'_>, team: TeamId) -> Result<()> {
    let roster = franchise.roster(team).await?;
    let kept = choose_keepers(franchise, &roster).await?;
    franchise.forget_lineups(team).await?;

    let mut retired = Vec::new();
    for held in &roster.players {
        let in_set = franchise.set.player(held.player.id()).cloned();
        let is_kept = kept.iter().any(|player| player.id() == held.player.id());
        let has_the_sets_cards = in_set.as_ref().is_some_and(|player| {
            player.cards().all(|card| {
                held.cards()
                    .any(|own| own.template.id == franchise.set.template(card).id)
            })
        });
        match in_set {
            Some(_) if is_kept && has_the_sets_cards => franchise.keep(held, team).await?,
            Some(player) => {
                franchise
                    .release(held, Transaction::new(Kind::Released, team))
                    .await?;
                if is_kept {
                    franchise
                        .sign(&player, Transaction::new(Kind::Kept, team))
                        .await?;
                }
            }
            None => {
                franchise
                    .release(held, Transaction::new(Kind::Retired, team))
                    .await?;
                retired.push(held.player.name());
            }
        }
    }

    let names: Vec<_> = kept.iter().map(Player::name).collect();
    let keeps = if names.is_empty() {
        "nobody".into()
    } else {
        text::few_names(&names)
    };
    let mut message = format!(
        "{} has begun year {}. You keep {keeps}.",
        franchise.league.rules.name, franchise.year.row.year
    );
    if !retired.is_empty() {
        message += &format!(
            " With no card in the new set, these retire: {}.",
            text::few_names(&retired)
        );
    }
    inbox::tell_team(
        franchise.txn,
        team,
        notification::Kind::RosterChanged,
        message,
    )
    .await
}

/// The team's own keepers or else the computer's, as they are in the league's set.
///
/// The last are left out for as long as they would leave no legal roster to draft.
async fn choose_keepers(franchise: &Franchise<'_>, roster: &Roster) -> Result<Vec<Player>> {
    let set = franchise.set.clone();
    let rules = franchise.league.rules.clone();
    let teams = franchise.teams.len();
    let picks = franchise.picks_left(roster.team).await?;
    let named = roster.plan.keepers.clone();
    let owned: Vec<_> = roster
        .players
        .iter()
        .map(|held| held.player.id().to_owned())
        .collect();

    let choose = move || {
        let most = rules.roster.keepers.into();
        let ids = named
            .as_ref()
            .unwrap_or(&owned)
            .iter()
            .filter(|id| owned.contains(id));
        let mut kept: Vec<_> = ids.filter_map(|id| set.player(id)).collect();
        if named.is_none() {
            kept = computer::keepers(&Market::new(&rules, teams, set.players()), &kept, most);
        }
        kept.truncate(most);

        let limits = domain::franchise::RosterLimits::of(&rules);
        let pool: Vec<_> = set
            .players()
            .iter()
            .filter(|player| !owned.iter().any(|id| id == player.id()))
            .collect();
        while !kept.is_empty() && limits.complete(&kept, &pool, picks).is_err() {
            kept.pop();
        }
        kept.into_iter().cloned().collect()
    };
    franchise.app.quick_cores.run(choose).await
}
