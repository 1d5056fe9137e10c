//! The defence disputes a result that the offence selected, and a commissioner rules on it. Play goes on meanwhile.

use domain::{
    commentary,
    game::{Choice, Event, Side},
};
use entity::{
    admin_entry::Action,
    dispute::{Column, Entity, Model, Status},
    id::{DisputeId, GameId, LeagueId},
    notification::Kind,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, QuerySelect, Select, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    games::{
        names,
        record::GameRecord,
        storage::{
            self,
            history::{self, EventRange},
        },
    },
    holdings::teams,
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{
        paging::{Page, PageRequest, newest_first},
        queue, text,
    },
};

/// This keeps one angry manager from flooding a commissioner.
const MOST_DISPUTES_A_SIDE: u64 = 10;
/// The dice are shown no further than this before the selection.
const EVENTS_BACK: i32 = 50;

/// Files a dispute. `sequence` is that of the selection's event. Filing it again gives the same dispute.
pub async fn file(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    sequence: i32,
    reason: &str,
) -> Result<Model> {
    let record = storage::get(app, game).await?;
    let side = record.managed_side(viewer)?;
    let dispute = Model {
        id: DisputeId::generate(),
        league_id: record.row.league_id,
        game_id: game,
        sequence,
        team_id: record.managed_team(viewer)?,
        play: describe(app, &record, sequence, side.opponent()).await?,
        reason: text::reason(reason)?,
        status: Status::Open,
        ruling: None,
        created_at: app.clock.now(),
    };
    let txn = app.db.begin().await?;
    teams::lock(&txn, &[dispute.team_id]).await?;
    let filed = Entity::find()
        .filter(Column::GameId.eq(game))
        .filter(Column::TeamId.eq(dispute.team_id));
    let same = filed.clone().filter(Column::Sequence.eq(sequence));
    if let Some(first) = same.one(&txn).await? {
        return Ok(first);
    }
    if filed.count(&txn).await? >= MOST_DISPUTES_A_SIDE {
        let message = format!("A side may dispute {MOST_DISPUTES_A_SIDE} results in a game.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let dispute = dispute.into_active_model().insert(&txn).await?;

    let commissioners = roles::commissioners_of(&txn, dispute.league_id).await?;
    let mut recipients: Vec<_> = commissioners.into_iter().map(Recipient::User).collect();
    if let Some(offence) = record.team(side.opponent()) {
        recipients.push(Recipient::Team(offence));
    }
    let team = teams::get(&txn, dispute.team_id).await?.name;
    let message = format!("{team} disputes a result. {}", dispute.play);
    tell(&txn, &dispute, recipients, message).await?;
    txn.commit().await?;
    Ok(dispute)
}

/// Says in words which dice were shown, and what `offence` selected for them.
async fn describe(app: &App, record: &GameRecord, sequence: i32, offence: Side) -> Result<String> {
    let after = sequence.saturating_sub(EVENTS_BACK).max(0);
    let range = EventRange::after(record, after, sequence.max(0) - after);
    let rows = history::events(app, &[range]).await?.concat();
    let selection = rows
        .last()
        .filter(|row| row.sequence == sequence && is_selection_by(&row.event.0, offence));
    let dice = rows
        .iter()
        .rfind(|row| matches!(row.event.0, Event::DiceShown { .. }));
    let (Some(dice), Some(selection)) = (dice, selection) else {
        let message = "This is not a result that the other side selected.";
        return Err(Code::NothingToDispute.at("sequence", message).into());
    };
    let setup = record.copies.as_ref().map(|copies| &*copies.setup);
    let sentences = [dice, selection].map(|row| commentary::describe(&row.event.0, setup));
    Ok(sentences.join(" "))
}

fn is_selection_by(event: &Event, offence: Side) -> bool {
    let Event::Decided { side, choice, .. } = event else {
        return false;
    };
    *side == offence
        && matches!(
            choice,
            Choice::Select(_) | Choice::Declare(_) | Choice::Score(_)
        )
}

/// Rules on a dispute. That changes nothing in the game, which the commissioner may abandon, or correct once it is over.
pub async fn rule(
    app: &App,
    viewer: &Viewer,
    id: DisputeId,
    is_upheld: bool,
    reason: &str,
) -> Result<Model> {
    let dispute = Entity::find_by_id(id).one(&app.db).await?;
    let dispute = dispute
        .ok_or_else(|| Code::DisputeNotFound.at("disputeId", "There is no such dispute."))?;
    let by = roles::require_commissioner(app, viewer, dispute.league_id).await?;
    let record = storage::get(app, dispute.game_id).await?;
    let (status, verb) = if is_upheld {
        (Status::Upheld, "upheld")
    } else {
        (Status::Dismissed, "dismissed")
    };
    let ruling = text::reason(reason)?;

    let txn = app.db.begin().await?;
    let dispute = Entity::find_by_id(id)
        .lock_exclusive()
        .one(&txn)
        .await?
        .unwrap_or(dispute);
    match dispute.status {
        Status::Open => {}
        ruled if ruled == status => return Ok(dispute),
        _ => {
            return Err(Code::ResultIsFinal
                .at("disputeId", "This dispute has been ruled on.")
                .into());
        }
    }
    let ruled = Model {
        status,
        ruling: Some(ruling.clone()),
        ..dispute
    };
    let dispute = ruled.into_active_model().reset_all().update(&txn).await?;
    let game = names::of_game(&txn, &record).await?;
    let summary = format!("A dispute in the game {game} was {verb}.");
    let sides = Side::BOTH
        .into_iter()
        .filter_map(|side| record.team(side))
        .map(Recipient::Team);
    tell(
        &txn,
        &dispute,
        sides.collect(),
        format!("{summary} {ruling}"),
    )
    .await?;
    by.log_entry(app, Action::RuleOnDispute, id, summary)
        .in_league(dispute.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(dispute)
}

async fn tell(
    txn: &DatabaseTransaction,
    dispute: &Model,
    recipients: Vec<Recipient>,
    message: String,
) -> Result<()> {
    let serial = i32::from(dispute.status != Status::Open);
    for to in recipients {
        let news = Notify {
            to,
            kind: Kind::Dispute,
            subject: dispute.id.to_string(),
            serial,
            message: message.clone(),
        };
        queue::enqueue(txn, news).await?;
    }
    Ok(())
}

/// Reads a dispute, which only the two sides and the commissioners may do.
pub async fn by_id(app: &App, viewer: &Viewer, id: DisputeId) -> Result<Option<Model>> {
    let Some(dispute) = Entity::find_by_id(id).one(&app.db).await? else {
        return Ok(None);
    };
    let plays = storage::find(app, dispute.game_id)
        .await?
        .is_some_and(|record| record.side_of(viewer).is_some());
    if plays || roles::is_commissioner(app, viewer, dispute.league_id).await? {
        Ok(Some(dispute))
    } else {
        Err(Error::Forbidden(
            "A dispute is for the two sides and the commissioners.",
        ))
    }
}

/// Some disputes, newest first.
pub struct DisputeList(Condition);

impl DisputeList {
    /// A game's disputes. A spectator sees none.
    pub fn of_game(viewer: Option<&Viewer>, record: &GameRecord) -> Self {
        let plays = viewer.is_some_and(|viewer| record.side_of(viewer).is_some());
        let visible_game = plays.then_some(record.row.id);
        Self(Condition::all().add(Column::GameId.is_in(visible_game)))
    }

    pub async fn of_league(
        app: &App,
        viewer: &Viewer,
        league: LeagueId,
        status: Option<Status>,
    ) -> Result<Self> {
        roles::require_commissioner(app, viewer, league).await?;
        Ok(Self(
            Condition::all()
                .add(Column::LeagueId.eq(league))
                .add_option(status.map(|status| Column::Status.eq(status))),
        ))
    }

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(dispute)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(self.0.clone())
    }
}
