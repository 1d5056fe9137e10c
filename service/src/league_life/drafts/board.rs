//! A draft as its room shows it. Nothing here takes a lock.

use chrono::{DateTime, Utc};
use domain::{
    dice::{Roll, Seed},
    franchise::{
        DraftFormat, RosterLimits, computer,
        draft::{self as draft_rules, DICE_A_TEAM, Drafter},
    },
};
use entity::{
    card_template,
    draft::{Column, Entity, Model, Status, Terms},
    draft_bid, draft_pick,
    game::SecretSeed,
    id::{DraftId, LeagueId, TeamId},
    team,
};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder};

use crate::{
    App, Result, games,
    holdings::{
        cards,
        leagues::{self, League},
        rosters::{self, Year, picks},
        teams,
    },
    people::accounts::Viewer,
    platform::paging::{Page, PageRequest, newest_first},
};

pub async fn by_ids(app: &App, ids: &[DraftId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// A league's drafts, newest first.
pub struct DraftList(pub LeagueId);

impl DraftList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(draft)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> sea_orm::Select<Entity> {
        Entity::find().filter(Column::LeagueId.eq(self.0))
    }
}

/// A draft with its terms, its order and its picks.
pub struct Board {
    pub row: Model,
    pub terms: Terms,
    pub league: League,
    /// The order of the first round. Until that is settled, it is the teams from the oldest.
    pub order: Vec<TeamId>,
    /// Its picks in order. There are none until it starts.
    pub picks: Vec<draft_pick::Model>,
    unnumbered_picks: Vec<draft_pick::Model>,
}

/// How one team stands in a draft.
pub struct TeamOnBoard {
    pub team: TeamId,
    pub players: usize,
    /// The places that it must still fill.
    pub needs: Vec<&'static str>,
    /// What its active roster would cost now.
    pub points: u32,
    pub picks_left: usize,
    /// This is set in an auction.
    pub budget_left: Option<i32>,
}

/// The dice that drew a draft's order.
pub struct DrawnOrder {
    pub seed: String,
    /// The teams in the order in which they rolled.
    pub rolls: Vec<(TeamId, [Roll; DICE_A_TEAM])>,
}

pub(super) fn seed_of(stored: &SecretSeed) -> Seed {
    <[u8; 32]>::try_from(stored.0.as_slice())
        .expect("the table holds a seed to 32 bytes")
        .into()
}

pub async fn board(app: &App, row: Model) -> Result<Board> {
    let league = leagues::get(&app.db, row.league_id).await?;
    let picks = draft_pick::Entity::find()
        .filter(draft_pick::Column::LeagueId.eq(row.league_id))
        .filter(draft_pick::Column::Year.eq(row.year))
        .order_by_asc(draft_pick::Column::Number);
    let (picks, unnumbered_picks) = picks
        .all(&app.db)
        .await?
        .into_iter()
        .partition(|pick| pick.number.is_some());

    let mut order = row.teams.0.clone();
    if row.status == Status::Pending {
        let present = teams::in_league(row.league_id)
            .order_by_asc(team::Column::Id)
            .all(&app.db)
            .await?;
        let place = |team: &TeamId| {
            order
                .iter()
                .position(|other| other == team)
                .unwrap_or(usize::MAX)
        };
        let mut present: Vec<_> = present.iter().map(|team| team.id).collect();
        present.sort_by_key(place);
        order = present;
    }
    let terms = row
        .terms
        .clone()
        .unwrap_or_else(|| Year::usual_terms(&league.rules, row.year));
    Ok(Board {
        row,
        terms,
        league,
        order,
        picks,
        unnumbered_picks,
    })
}

impl Board {
    /// The pick that is on the clock, or was when the draft was paused.
    pub fn current_pick(&self) -> Option<&draft_pick::Model> {
        let number = self.row.pick_number?;
        self.picks.iter().find(|pick| pick.number == Some(number))
    }

    pub fn deadline(&self, app: &App) -> Option<DateTime<Utc>> {
        Some(self.row.deadline? + games::downtime(app))
    }

    /// Whether dice will decide the order, or have.
    pub fn is_order_drawn(&self) -> bool {
        match self.row.status {
            Status::Pending => {
                self.row.teams.0.is_empty()
                    && self.league.rules.draft.order != domain::franchise::DraftOrder::Given
            }
            _ => !self.terms.drawn_among.is_empty(),
        }
    }

    /// The hash of the seed, which is public before the order is drawn.
    pub fn commitment(&self) -> String {
        seed_of(&self.row.seed).commitment()
    }

    pub fn drawn_order(&self) -> Option<DrawnOrder> {
        let teams = &self.terms.drawn_among;
        let seed = seed_of(&self.row.seed);
        let mut rolls = draft_rules::draw_order(teams, seed.clone());
        rolls.sort_by_key(|(team, _)| teams.iter().position(|other| other == team));
        (!teams.is_empty()).then(|| DrawnOrder {
            seed: seed.reveal(),
            rolls,
        })
    }

    fn own_team(&self, viewer: &Viewer) -> Option<TeamId> {
        self.order
            .iter()
            .copied()
            .find(|&team| viewer.manages(team))
    }

    /// The viewer's own sealed bid for the lot that is open.
    pub async fn own_bid(&self, app: &App, viewer: &Viewer) -> Result<Option<i32>> {
        let Some(team) = self.own_team(viewer) else {
            return Ok(None);
        };
        Ok(draft_bid::Entity::find_by_id((self.row.id, team))
            .one(&app.db)
            .await?
            .map(|bid| bid.amount))
    }

    /// What a team has left to spend, if this is an auction, and how many more players it may get.
    fn means(&self, team: TeamId) -> (Option<i32>, usize) {
        let (budget, _) =
            picks::auction_means(self.terms.budget, self.terms.rounds, &self.picks, team);
        let dealt = if self.picks.is_empty() {
            &self.unnumbered_picks
        } else {
            &self.picks
        };
        let is_auction = self.terms.format == DraftFormat::Auction;
        (
            is_auction.then_some(budget),
            picks::left_to(team, &self.terms, dealt),
        )
    }

    /// Each team's needs and means, in the draft's order. It is empty once the draft is over.
    pub async fn teams(&self, app: &App) -> Result<Vec<TeamOnBoard>> {
        if self.row.status == Status::Completed {
            return Ok(Vec::new());
        }
        let rosters = rosters::of_teams(app, &self.order).await?;
        let means: Vec<_> = self.order.iter().map(|&team| self.means(team)).collect();
        let rules = self.league.rules.clone();
        let weigh = move || {
            let limits = RosterLimits::of(&rules);
            let on_board =
                |(roster, (budget_left, picks_left)): (&rosters::Roster, _)| TeamOnBoard {
                    team: roster.team,
                    players: roster.players.len(),
                    needs: limits.needs(&roster.fit()),
                    points: limits.points(&roster.fit()),
                    picks_left,
                    budget_left,
                };
            rosters.iter().zip(means).map(on_board).collect()
        };
        app.simulation_cores.run(weigh).await
    }
}

/// The player whom the computer would pick now for the viewer's team.
pub async fn suggestion(
    app: &App,
    viewer: &Viewer,
    board: &Board,
) -> Result<Option<card_template::Model>> {
    let Some(team) = board
        .own_team(viewer)
        .filter(|_| board.row.status != Status::Completed)
    else {
        return Ok(None);
    };
    let own = rosters::of_teams(app, &[team]).await?;
    let owned = rosters::owned_players(&app.db, board.league.id).await?;
    let set = cards::loaded_set(app, &app.db, &board.league).await?;
    let rules = board.league.rules.clone();
    let (_, picks) = board.means(team);
    let teams = board.order.len();
    let choose = move || {
        let pool: Vec<_> = set
            .players()
            .iter()
            .filter(|player| !owned.contains(player.id()))
            .collect();
        let drafter = Drafter {
            limits: &RosterLimits::of(&rules),
            roster: &own.first()?.fit(),
            pool: &pool,
            picks,
        };
        let player = computer::pick(&drafter, teams).filter(|_| picks > 0)?;
        Some(set.template(player.main_card()).clone())
    };
    app.simulation_cores.run(choose).await
}
