//! A team's run through a gauntlet. Its cards are templates, and never owned copies, so none can be sold or traded.

use std::sync::Arc;

use domain::{
    card::Card,
    deck,
    game::{PerSide, Side},
    gauntlet::{self as rules, GauntletRules},
};
use entity::{
    card_template, game,
    gauntlet::{Column, Entity, Model, Status, Templates},
    id::{GauntletId, TeamId, TemplateId},
    ledger_transfer::Reason,
    team,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, Select, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    cards,
    games::{self, GameRecord},
    leagues::{self, League},
    ledger::{self, Party, Transfer},
    paging::{Page, PageRequest, newest_first},
    rate_limits::{self, Limit},
    teams,
};

const UNDER_WAY: [Status; 2] = [Status::Drafting, Status::Playing];

/// A run with its team locked, under the rules that it began with.
struct Run {
    row: Model,
    team: team::Model,
    league: League,
}

/// Pays the fee, and offers the first pick.
pub async fn start(app: &App, viewer: &Viewer, team: TeamId) -> Result<Model> {
    let (txn, now, id) = (app.db.begin().await?, app.clock.now(), GauntletId::generate());
    let league = teams::lock_managed(&txn, viewer, team).await?;
    if !league.rules.gauntlet.enabled {
        return Err(Code::FeatureDisabled.at("", "This league has no gauntlets.").into());
    } else if GauntletList(team)
        .select()
        .filter(Column::Status.is_in(UNDER_WAY))
        .count(&txn)
        .await?
        > 0
    {
        return Err(Code::GauntletUnderWay
            .at("teamId", "The team is in a gauntlet. Finish that, or retire.")
            .into());
    }
    let (from, to, amount) =
        (Party::Team(team), Party::FeeSink(league.id), league.rules.gauntlet.entry_fee.into());
    Transfer { from, to, amount, reason: Reason::GauntletFee, subject: Some(id.to_string()) }
        .post(&txn, now)
        .await?;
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

/// Picking a card again changes nothing.
pub async fn pick(
    app: &App,
    viewer: &Viewer,
    id: GauntletId,
    template: TemplateId,
) -> Result<Model> {
    let txn = app.db.begin().await?;
    let Run { mut row, league, .. } = lock_own(&txn, viewer, id).await?;
    if row.picks.0.contains(&template) {
        return Ok(row);
    }
    require(&row, Status::Drafting, "The draft is over.")?;
    if !row.offer.0.contains(&template) {
        return Err(Code::InvalidOption.at("templateId", "This card is not on offer.").into());
    }
    row.picks.0.push(template);
    row.offer = next_offer(app, &txn, &league, &printed(&txn, &row.picks).await?).await?;
    if row.offer.0.is_empty() {
        row.status = Status::Playing;
    }
    commit(txn, row).await
}

/// Starts the run's next game, or gives the one that it is in.
pub async fn play(app: &App, viewer: &Viewer, id: GauntletId) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let txn = app.db.begin().await?;
    let Run { mut row, team, league } = lock_own(&txn, viewer, id).await?;
    require(&row, Status::Playing, "The run is over, or its draft is not.")?;
    let current = game::Entity::find_by_id(row.game_id.unwrap_or_default()).one(&txn).await?;
    if let Some(current) = current.filter(|game| game.status != game::Status::Abandoned) {
        txn.rollback().await?;
        return Ok(Arc::new(games::get(app, current.id).await?));
    }
    let (picks, set) =
        (printed(&txn, &row.picks).await?, cards::loaded_set(app, &txn, &league).await?);
    let (gauntlet, wins) = (league.rules.gauntlet, row.wins as u8);
    let club = gauntlet.club(&set.cards, &league.rules, deck::points(&picks), wins, &mut app.rng());
    let rosters = rules::roster(&team.name, &Vec::from_iter(&picks), &league.rules)
        .zip(rules::roster(&format!("Gauntlet club {}", wins + 1), &club, &league.rules));
    let (home, away) = rosters.ok_or_else(unfit_set)?;
    let record = games::open_gauntlet_game(
        app,
        &txn,
        (&league, &team, viewer.user),
        (id, gauntlet.level(wins)),
        PerSide { home, away },
    )
    .await?;
    row.game_id = Some(record.row.id);
    commit(txn, row).await?;
    Ok(games::get_going(app, record).await)
}

/// Ends the run. A game that it is in goes on, and does not count.
pub async fn retire(app: &App, viewer: &Viewer, id: GauntletId) -> Result<Model> {
    let txn = app.db.begin().await?;
    let Run { row, .. } = lock_own(&txn, viewer, id).await?;
    if !UNDER_WAY.contains(&row.status) {
        return Ok(row);
    }
    commit(
        txn,
        Model { status: Status::Retired, offer: Templates(Vec::new()), game_id: None, ..row },
    )
    .await
}

/// In the transaction that records a game's result.
pub(crate) async fn count_result(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    winner: Side,
) -> Result<()> {
    let Some(id) = game.terms.gauntlet else { return Ok(()) };
    let Run { mut row, league, .. } = lock(txn, id).await?;
    if row.game_id.take() != Some(game.id) {
        return Ok(());
    }
    let GauntletRules { wins, losses, win_coins, .. } = league.rules.gauntlet;
    if winner == Side::Home {
        row.wins += 1;
        let (from, to) = (Party::Mint(league.id), Party::Team(row.team_id));
        Transfer {
            from,
            to,
            amount: ledger::what_fits(txn, row.team_id, win_coins.into()).await?,
            reason: Reason::GauntletWin,
            subject: Some(id.to_string()),
        }
        .post(txn, app.clock.now())
        .await?;
    } else {
        row.losses += 1;
    }
    if row.wins >= wins.into() {
        row.status = Status::Won;
    } else if row.losses >= losses.into() {
        row.status = Status::Lost;
    }
    row.into_active_model().reset_all().update(txn).await?;
    Ok(())
}

/// Empty when the draft is over.
async fn next_offer(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    picks: &[Card],
) -> Result<Templates> {
    let set = cards::loaded_set(app, txn, league).await?;
    let offer = rules::offer(&set.cards, &league.rules, &Vec::from_iter(picks), &mut app.rng());
    if offer.is_empty() && picks.len() < rules::needs(&league.rules).count() {
        return Err(unfit_set());
    }
    Ok(Templates(offer.into_iter().map(|card| set.template(card).id).collect()))
}

fn unfit_set() -> Error {
    Code::CardSetUnfit.at("", "The league's set has too few cards for a gauntlet.").into()
}

async fn printed(db: &impl ConnectionTrait, ids: &Templates) -> Result<Vec<Card>> {
    let mut found = card_template::Entity::find()
        .filter(card_template::Column::Id.eq_any(ids.0.clone()))
        .all(db)
        .await?;
    found.sort_by_key(|template| ids.0.iter().position(|&id| id == template.id));
    Ok(found.into_iter().map(|template| template.card.0).collect())
}

fn require(row: &Model, status: Status, otherwise: &str) -> Result<()> {
    Error::refuse_any(
        (row.status != status).then(|| Code::GauntletClosed.at("gauntletId", otherwise)),
    )
}

async fn get(db: &impl ConnectionTrait, id: GauntletId) -> Result<Model> {
    Ok(Entity::find_by_id(id)
        .one(db)
        .await?
        .ok_or_else(|| Code::GauntletNotFound.at("gauntletId", "There is no such gauntlet."))?)
}

async fn lock(txn: &DatabaseTransaction, id: GauntletId) -> Result<Run> {
    let team = teams::get(txn, get(txn, id).await?.team_id).await?;
    teams::lock(txn, &[team.id]).await?;
    let row = get(txn, id).await?;
    Ok(Run { league: leagues::as_of(txn, team.league_id, row.version).await?, row, team })
}

async fn lock_own(txn: &DatabaseTransaction, viewer: &Viewer, id: GauntletId) -> Result<Run> {
    if !viewer.manages(get(txn, id).await?.team_id) {
        return Err(Code::TeamNotManaged
            .at("gauntletId", "This is another team's gauntlet.")
            .into());
    }
    lock(txn, id).await
}

async fn commit(txn: DatabaseTransaction, row: Model) -> Result<Model> {
    let row = row.into_active_model().reset_all().update(&txn).await?;
    txn.commit().await?;
    Ok(row)
}

pub async fn by_id(app: &App, id: GauntletId) -> Result<Option<Model>> {
    Ok(Entity::find_by_id(id).one(&app.db).await?)
}

/// The league as it was when the run began.
pub async fn league_of(app: &App, row: &Model) -> Result<League> {
    leagues::as_of(&app.db, teams::get(&app.db, row.team_id).await?.league_id, row.version).await
}

/// A team's, newest first.
pub struct GauntletList(pub TeamId);

impl GauntletList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(gauntlet).read(&app.db, self.select(), request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::TeamId.eq(self.0))
    }
}
