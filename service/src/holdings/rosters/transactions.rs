//! A franchise league's public list of transactions.

use entity::{
    id::{LeagueId, PickId, TeamId, TemplateId},
    roster_move::{ActiveModel, Column, Entity, Kind, Model},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, NotSet, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, Select, Set,
};

use super::{Franchise, RosterPlayer};
use crate::{
    App, Result,
    platform::paging::{Page, PageRequest},
};

/// An entry that is about to be listed.
pub(crate) struct Transaction {
    pub kind: Kind,
    pub team: TeamId,
    /// The team that gave, in a trade or a commissioner's move.
    pub from: Option<TeamId>,
    pub player: Option<(String, TemplateId)>,
    pub pick: Option<PickId>,
    pub amount: Option<i32>,
}

impl Transaction {
    pub fn new(kind: Kind, team: TeamId) -> Self {
        Self {
            kind,
            team,
            from: None,
            player: None,
            pick: None,
            amount: None,
        }
    }

    pub fn about(self, held: &RosterPlayer) -> Self {
        Self {
            player: Some((held.player.id().into(), held.card.template.id)),
            ..self
        }
    }
}

impl Franchise<'_> {
    pub async fn list(&self, entry: Transaction) -> Result<()> {
        self.tell_listeners(&entry).await?;
        let (player, template) = entry.player.unzip();
        let row = ActiveModel {
            id: NotSet,
            league_id: Set(self.league.id),
            year: Set(self.year.row.year),
            kind: Set(entry.kind),
            team_id: Set(entry.team),
            other_team_id: Set(entry.from),
            player: Set(player),
            template_id: Set(template),
            pick_id: Set(entry.pick),
            amount: Set(entry.amount),
            created_at: Set(self.now),
        };
        Entity::insert(row).exec_without_returning(self.txn).await?;
        Ok(())
    }
}

/// A league's transactions, newest first.
pub struct TransactionList {
    pub league: LeagueId,
    pub team: Option<TeamId>,
    pub kinds: Option<Vec<Kind>>,
}

impl TransactionList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let before = match request.after_number()? {
            0 => i64::MAX,
            id => id,
        };
        let rows = self
            .select()
            .filter(Column::Id.lt(before))
            .order_by_desc(Column::Id);
        let rows = rows.limit(request.limit()).all(&app.db).await?;
        Ok(request.page(rows.into_iter().map(|row| (row.id.to_string(), row))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        let involves = |team| {
            Condition::any()
                .add(Column::TeamId.eq(team))
                .add(Column::OtherTeamId.eq(team))
        };
        let is_of = |kinds: &Vec<Kind>| {
            Column::Kind
                .is_in(<Kind as sea_orm::Iterable>::iter().filter(|kind| kinds.contains(kind)))
        };
        Entity::find().filter(
            Condition::all()
                .add(Column::LeagueId.eq(self.league))
                .add_option(self.team.map(involves))
                .add_option(self.kinds.as_ref().map(is_of)),
        )
    }
}
