//! Packs: bought or earned, drawn once by a job, and opened.

use chrono::{DateTime, Utc};
use domain::economy::PackKind;
use entity::{
    card, card_template,
    id::{CardId, PackId, TeamId, TemplateId},
    ledger_transfer::Reason,
    pack::{self, Column, Contents, Kind, Origin},
    team,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction,
    EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter, QuerySelect, Select,
    TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    economy::jobs::GeneratePack,
    holdings::{
        cards::{self, NewCard, OwnedCard},
        leagues,
        ledger::{self, Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::{
        idempotency::Attempt,
        paging::{Page, PageRequest, newest_first},
        queue,
    },
};

/// A team's request to buy a pack.
pub struct PackPurchase {
    pub team: TeamId,
    pub kind: PackKind,
    /// The price that the buyer saw, if any other is to be refused.
    pub confirmed_price: Option<i32>,
}

/// Buys a pack at the league's current price.
pub async fn buy(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    kind: PackKind,
    key: Option<&str>,
) -> Result<pack::Model> {
    let purchase = PackPurchase {
        team,
        kind,
        confirmed_price: None,
    };
    buy_as_quoted(app, viewer, purchase, key).await
}

/// As [`buy`], but refused if the league has changed its price since the buyer saw it.
pub async fn buy_as_quoted(
    app: &App,
    viewer: &Viewer,
    purchase: PackPurchase,
    key: Option<&str>,
) -> Result<pack::Model> {
    let PackPurchase {
        team,
        kind,
        confirmed_price,
    } = purchase;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = PackId::generate();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "packBuy",
        key,
        input: (team, kind),
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        return get(&txn, first).await;
    }
    let league = teams::lock_managed(&txn, viewer, team).await?;
    require_enabled(&league)?;
    let amount = league.rules.packs.offer(kind).price.into();
    ledger::check_price(&format!("a {}", name(kind)), amount, confirmed_price)?;
    let pack = give(&txn, id, team, kind, Origin::Purchase, now).await?;
    let payment = Transfer {
        from: Party::Team(team),
        to: Party::Mint(league.id),
        amount,
        reason: Reason::PackPurchase,
        subject: Some(id.to_string()),
    };
    payment.post(&txn, now).await?;
    txn.commit().await?;
    Ok(pack)
}

pub(crate) fn name(kind: PackKind) -> &'static str {
    match kind {
        PackKind::Standard => "standard pack",
        PackKind::Premium => "premium pack",
    }
}

pub(crate) fn require_enabled(league: &leagues::League) -> Result<()> {
    if !league.rules.packs.enabled {
        let message = format!("{} has no packs.", league.rules.name);
        return Err(Code::FeatureDisabled.at("", message).into());
    }
    Ok(())
}

/// Gives a team an unopened pack, and queues the drawing of its cards.
pub(crate) async fn give(
    txn: &DatabaseTransaction,
    id: PackId,
    team: TeamId,
    kind: PackKind,
    origin: Origin,
    now: DateTime<Utc>,
) -> Result<pack::Model> {
    queue::enqueue(txn, GeneratePack { pack: id }).await?;
    let pack = pack::Model {
        id,
        team_id: team,
        kind: Kind(kind),
        origin,
        contents: None,
        created_at: now,
        opened_at: None,
    };
    Ok(pack.into_active_model().insert(txn).await?)
}

/// Draws a pack's cards, unless that has been done.
pub async fn generate(app: &App, id: PackId) -> Result<()> {
    let txn = app.db.begin().await?;
    lock_drawn(app, &txn, id).await?;
    Ok(txn.commit().await?)
}

/// Opens a pack, and gives its cards. Opening it again gives the same ones, and makes no more.
pub async fn open(app: &App, viewer: &Viewer, id: PackId) -> Result<Vec<OwnedCard>> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let team = get(&txn, id).await?.team_id;
    if !viewer.manages(team) {
        return Err(not_found());
    }
    teams::lock(&txn, &[team]).await?;
    let (pack, contents) = lock_drawn(app, &txn, id).await?;
    if pack.opened_at.is_none() {
        let new_cards = with_templates(&txn, &contents).await?;
        cards::issue(&txn, team, card::Origin::Pack, new_cards, now).await?;
        let mut opened = pack.into_active_model();
        opened.opened_at = Set(Some(now));
        opened.update(&txn).await?;
    }
    let mut cards = cards::many(&txn, contents.into_iter().map(|(card, _)| card)).await?;
    txn.commit().await?;
    cards.sort_by_key(|card| card.row.id);
    Ok(cards)
}

async fn with_templates(
    txn: &DatabaseTransaction,
    contents: &[(CardId, TemplateId)],
) -> Result<Vec<NewCard>> {
    let template_ids = contents.iter().map(|&(_, template)| template);
    let templates = card_template::Entity::find()
        .filter(card_template::Column::Id.is_in(template_ids))
        .all(txn)
        .await?;
    let new_cards = contents.iter().filter_map(|&(card, template_id)| {
        let template = templates.iter().find(|row| row.id == template_id)?;
        Some(NewCard::of(card, template.clone()))
    });
    Ok(new_cards.collect())
}

/// The pack, if it belongs to one of the viewer's teams.
pub async fn by_id(app: &App, viewer: &Viewer, id: PackId) -> Result<Option<pack::Model>> {
    let pack = pack::Entity::find_by_id(id).one(&app.db).await?;
    Ok(pack.filter(|pack| viewer.manages(pack.team_id)))
}

fn not_found() -> Error {
    Code::PackNotFound
        .at("packId", "Your teams have no such pack.")
        .into()
}

async fn get(db: &impl ConnectionTrait, id: PackId) -> Result<pack::Model> {
    pack::Entity::find_by_id(id)
        .one(db)
        .await?
        .ok_or_else(not_found)
}

/// Locks a pack, and gives it with its contents. Whoever comes first, the job or the opener, draws them.
async fn lock_drawn(
    app: &App,
    txn: &DatabaseTransaction,
    id: PackId,
) -> Result<(pack::Model, Vec<(CardId, TemplateId)>)> {
    let pack = pack::Entity::find_by_id(id)
        .lock_exclusive()
        .one(txn)
        .await?
        .ok_or_else(not_found)?;
    if let Some(Contents(contents)) = pack.contents.clone() {
        return Ok((pack, contents));
    }
    let team = team::Entity::find_by_id(pack.team_id)
        .one(txn)
        .await?
        .ok_or_else(not_found)?;
    let league = leagues::get(txn, team.league_id).await?;
    let set = cards::loaded_set(app, txn, &league).await?;
    let drawn = league
        .rules
        .packs
        .draw(pack.kind.0, &set.cards, &mut app.rng())
        .ok_or_else(|| Error::internal("the card set lacks a rarity"))?;
    let contents: Vec<_> = drawn
        .into_iter()
        .map(|card| (CardId::generate(), set.template(card).id))
        .collect();
    let mut pack = pack.into_active_model();
    pack.contents = Set(Some(Contents(contents.clone())));
    Ok((pack.update(txn).await?, contents))
}

/// A team's unopened packs, newest first.
pub struct PackList(pub TeamId);

impl PackList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<pack::Model>> {
        newest_first!(pack)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<pack::Entity> {
        pack::Entity::find()
            .filter(Column::TeamId.eq(self.0))
            .filter(Column::OpenedAt.is_null())
    }
}
