//! A team's run through a gauntlet. Its cards are templates, and never owned copies, so none can be sold or traded.

mod results;

use std::sync::Arc;

use domain::{
    card::Card,
    deck,
    game::{PerSide, Roster},
    gauntlet as rules,
};
use entity::{
    card_template, game,
    gauntlet::{Column, Entity, Model, Status, Templates},
    id::{GauntletId, TeamId, TemplateId},
    ledger_transfer::Reason,
    team,
};
pub(crate) use results::count_game;
pub use results::next_win_coins;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, Select, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    games::{self, GameRecord},
    holdings::{
        cards,
        leagues::{self, League},
        ledger::{Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::{
        paging::{Page, PageRequest, newest_first},
        rate_limits::{self, Limit},
    },
};

pub(crate) const UNDER_WAY: [Status; 2] = [Status::Drafting, Status::Playing];

/// A run with its team locked, under the rules that it began with.
struct Run {
    row: Model,
    team: team::Model,
    league: League,
}

/// Starts a run: pays the fee, and offers the first pick.
pub async fn start(app: &App, viewer: &Viewer, team: TeamId) -> Result<Model> {
    start_as_shown(app, viewer, team, None).await
}

/// As [`start`], but refuses any fee but `shown_fee`.
pub async fn start_as_shown(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    shown_fee: Option<i32>,
) -> Result<Model> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = GauntletId::generate();
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let fee = i32::from(league.rules.gauntlet.entry_fee);
    check_may_start(&txn, team, &league).await?;
    if shown_fee.is_some_and(|shown| shown != fee) {
        let message = format!("The fee has changed to {fee} coins, so nothing was spent.");
        let mut changed = Code::PriceChanged.at("confirmedFee", message);
        changed.current_price = Some(fee);
        return Err(changed.into());
    }
    let payment = Transfer {
        from: Party::Team(team),
        to: Party::FeeSink(league.id),
        amount: fee,
        reason: Reason::GauntletFee,
        subject: Some(id.to_string()),
    };
    payment.post(&txn, now).await?;
    let row = Model {
        id,
        team_id: team,
        status: Status::Drafting,
        version: league.version,
        picks: Templates(Vec::new()),
        offer: next_offer(app, &txn, &league, &[]).await?,
        wins: 0,
        losses: 0,
        game_id: None,
        created_at: now,
    };
    let row = row.into_active_model().insert(&txn).await?;
    txn.commit().await?;
    Ok(row)
}

async fn check_may_start(txn: &DatabaseTransaction, team: TeamId, league: &League) -> Result<()> {
    if !league.rules.gauntlet.enabled {
        let message = "This league has no gauntlets.";
        return Err(Code::FeatureDisabled.at("", message).into());
    }
    let under_way = GauntletList(team)
        .select()
        .filter(Column::Status.is_in(UNDER_WAY));
    if under_way.count(txn).await? > 0 {
        let name = teams::get(txn, team).await?.name;
        let message =
            format!("{name} is already in a gauntlet. Finish that run, or retire from it.");
        return Err(Code::GauntletUnderWay.at("teamId", message).into());
    }
    Ok(())
}

/// Takes one of the cards on offer. Picking a card again changes nothing.
pub async fn pick(
    app: &App,
    viewer: &Viewer,
    id: GauntletId,
    template: TemplateId,
) -> Result<Model> {
    pick_as_shown(app, viewer, id, template, None).await
}

/// As [`pick`], but refuses unless the draft is at `shown_pick`, counted from 1. The same card may be on offer again
/// at the next.
pub async fn pick_as_shown(
    app: &App,
    viewer: &Viewer,
    id: GauntletId,
    template: TemplateId,
    shown_pick: Option<i32>,
) -> Result<Model> {
    let txn = app.db.begin().await?;
    let Run {
        mut row, league, ..
    } = lock_own(&txn, viewer, id).await?;
    if row.picks.0.contains(&template) {
        return Ok(row);
    }
    require_status(&row, Status::Drafting, "The draft is over.")?;
    let due_pick = row.picks.0.len() + 1;
    if shown_pick.is_some_and(|shown| usize::try_from(shown) != Ok(due_pick)) {
        let message =
            format!("The draft is at pick {due_pick}, so no card was taken. Choose again.");
        return Err(Code::StalePick.at("pickNumber", message).into());
    }
    if !row.offer.0.contains(&template) {
        let card = cards_of(&txn, &Templates(vec![template])).await?.pop();
        let name = card.map_or_else(|| "This card".into(), |card| card.name);
        let message = format!("{name} is not on offer for pick {due_pick}.");
        return Err(Code::InvalidOption.at("templateId", message).into());
    }
    row.picks.0.push(template);
    let picks = cards_of(&txn, &row.picks).await?;
    row.offer = next_offer(app, &txn, &league, &picks).await?;
    if row.offer.0.is_empty() {
        row.status = Status::Playing;
    }
    save_and_commit(txn, row).await
}

/// Starts the run's next game, or gives the one that it is in.
pub async fn play(app: &App, viewer: &Viewer, id: GauntletId) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let txn = app.db.begin().await?;
    let Run {
        mut row,
        team,
        league,
    } = lock_own(&txn, viewer, id).await?;
    let why_not = match row.status {
        Status::Drafting => "Finish the draft first.",
        _ => "This run is over.",
    };
    require_status(&row, Status::Playing, why_not)?;
    let current = match row.game_id {
        Some(game) => game::Entity::find_by_id(game).one(&txn).await?,
        None => None,
    };
    if let Some(current) = current.filter(|game| game.status != game::Status::Abandoned) {
        txn.rollback().await?;
        return Ok(Arc::new(games::get(app, current.id).await?));
    }
    let wins = row.wins as u8;
    let picks = cards_of(&txn, &row.picks).await?;
    let rosters = rosters(app, &txn, &league, &team.name, &picks, wins).await?;
    let level = league.rules.gauntlet.level(wins);
    let record = games::open_gauntlet_game(
        app,
        &txn,
        (&league, &team, viewer.user),
        (id, level),
        rosters,
    )
    .await?;
    row.game_id = Some(record.row.id);
    save_and_commit(txn, row).await?;
    Ok(games::play_first_decisions(app, record).await)
}

/// The team's picks at home, against a club that is drawn for a run with so many wins.
async fn rosters(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    team_name: &str,
    picks: &[Card],
    wins: u8,
) -> Result<PerSide<Roster>> {
    let set = cards::loaded_set(app, txn, league).await?;
    let gauntlet = league.rules.gauntlet;
    let points = deck::points(picks);
    let club = gauntlet.club(&set.cards, &league.rules, points, wins, &mut app.rng());
    let club_name = format!("Gauntlet club {}", wins + 1);
    let home = rules::roster(team_name, &Vec::from_iter(picks), &league.rules);
    let away = rules::roster(&club_name, &club, &league.rules);
    Ok(PerSide {
        home: home.ok_or_else(unfit_set)?,
        away: away.ok_or_else(unfit_set)?,
    })
}

/// Ends the run. A game that it is in goes on, and does not count.
pub async fn retire(app: &App, viewer: &Viewer, id: GauntletId) -> Result<Model> {
    let txn = app.db.begin().await?;
    let Run { row, .. } = lock_own(&txn, viewer, id).await?;
    if !UNDER_WAY.contains(&row.status) {
        return Ok(row);
    }
    let retired = Model {
        status: Status::Retired,
        offer: Templates(Vec::new()),
        game_id: None,
        ..row
    };
    save_and_commit(txn, retired).await
}

/// Draws the cards on offer for the next pick. There are none when the draft is over.
async fn next_offer(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    picks: &[Card],
) -> Result<Templates> {
    let set = cards::loaded_set(app, txn, league).await?;
    let picks: Vec<_> = picks.iter().collect();
    let offer = rules::offer(&set.cards, &league.rules, &picks, &mut app.rng());
    if offer.is_empty() && picks.len() < rules::needs(&league.rules).count() {
        return Err(unfit_set());
    }
    let ids = offer.into_iter().map(|card| set.template(card).id);
    Ok(Templates(ids.collect()))
}

fn unfit_set() -> Error {
    Code::CardSetUnfit
        .at("", "The league's set has too few cards for a gauntlet.")
        .into()
}

/// The cards that these templates print, in the same order.
async fn cards_of(db: &impl ConnectionTrait, ids: &Templates) -> Result<Vec<Card>> {
    let mut found = card_template::Entity::find()
        .filter(card_template::Column::Id.eq_any(ids.0.clone()))
        .all(db)
        .await?;
    found.sort_by_key(|template| ids.0.iter().position(|&id| id == template.id));
    Ok(found.into_iter().map(|template| template.card.0).collect())
}

fn require_status(row: &Model, status: Status, otherwise: &str) -> Result<()> {
    if row.status != status {
        return Err(Code::GauntletClosed.at("gauntletId", otherwise).into());
    }
    Ok(())
}

async fn get(db: &impl ConnectionTrait, id: GauntletId) -> Result<Model> {
    let row = Entity::find_by_id(id).one(db).await?;
    Ok(row.ok_or_else(|| Code::GauntletNotFound.at("gauntletId", "There is no such gauntlet."))?)
}

async fn lock(txn: &DatabaseTransaction, id: GauntletId) -> Result<Run> {
    let team_id = get(txn, id).await?.team_id;
    let team = teams::get(txn, team_id).await?;
    teams::lock(txn, &[team.id]).await?;
    let row = get(txn, id).await?;
    Ok(Run {
        league: leagues::as_of(txn, team.league_id, row.version).await?,
        row,
        team,
    })
}

async fn lock_own(txn: &DatabaseTransaction, viewer: &Viewer, id: GauntletId) -> Result<Run> {
    if !viewer.manages(get(txn, id).await?.team_id) {
        let message = "This is another team's gauntlet.";
        return Err(Code::TeamNotManaged.at("gauntletId", message).into());
    }
    lock(txn, id).await
}

async fn save_and_commit(txn: DatabaseTransaction, row: Model) -> Result<Model> {
    let row = row.into_active_model().reset_all().update(&txn).await?;
    txn.commit().await?;
    Ok(row)
}

pub async fn by_id(app: &App, id: GauntletId) -> Result<Option<Model>> {
    Ok(Entity::find_by_id(id).one(&app.db).await?)
}

/// The league as it was when the run began.
pub async fn league_of(app: &App, row: &Model) -> Result<League> {
    let team = teams::get(&app.db, row.team_id).await?;
    leagues::as_of(&app.db, team.league_id, row.version).await
}

/// A team's runs, newest first.
pub struct GauntletList(pub TeamId);

impl GauntletList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(gauntlet)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::TeamId.eq(self.0))
    }
}
