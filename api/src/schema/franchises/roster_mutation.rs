//! A GM's moves.

use async_graphql::{Context, ID, InputObject, Object};
use service::{
    holdings::rosters::{self, RosterChoice, RosterEdit},
    league_life::franchises::{
        self,
        claims::{self, NewClaim},
    },
};

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id, parse_ids},
        decks::{LineupEntryInput, lineup},
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct RosterMutation;

#[Object]
impl RosterMutation {
    /// Sets a franchise team's active roster, rotation and lineups. Whoever else is not injured is in reserve.
    async fn roster_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: RosterSetInput,
    ) -> Result<RosterSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let choice = input.active_card_ids.map(|active| RosterChoice {
            active: parse_ids(&active),
            lineup: input.lineup.map(lineup),
            lineup_against_left: input.lineup_against_left.map(lineup),
            rotation: parse_ids(&input.rotation),
        });
        let edit = RosterEdit {
            team: parse_id(&input.team_id),
            choice,
            version: input.version,
        };
        let result = rosters::set_roster(app, viewer, edit).await;
        RosterSetPayload::of(result.map(Team::new))
    }

    /// Signs a free agent who needs no claim. Of two teams that ask at once, one is refused with PLAYER_TAKEN.
    async fn player_sign(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PlayerSignInput,
    ) -> Result<PlayerSignPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let dropped = input.drop_card_id.as_ref().map(parse_id);
        let result =
            franchises::sign(app, viewer, team, parse_id(&input.template_id), dropped).await;
        PlayerSignPayload::of(result.map(Team::new))
    }

    /// Drops a player, who is then on waivers.
    async fn player_drop(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PlayerDropInput,
    ) -> Result<PlayerDropPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let result = franchises::drop_player(app, viewer, team, parse_id(&input.card_id)).await;
        PlayerDropPayload::of(result.map(Team::new))
    }

    /// For his GM or a commissioner: puts a player on the injured list. He comes back by himself.
    async fn player_rule_out(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PlayerRuleOutInput,
    ) -> Result<PlayerRuleOutPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = rosters::rule_out(app, viewer, parse_id(&input.card_id), input.games).await;
        PlayerRuleOutPayload::of(result.map(Team::new))
    }

    /// Replaces a team's claims, which are secret until they are settled.
    async fn claims_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ClaimsSetInput,
    ) -> Result<ClaimsSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let wanted: Vec<_> = input.claims.iter().map(PlayerClaimInput::parse).collect();
        let result = claims::set(app, viewer, team, &wanted).await;
        ClaimsSetPayload::of(result.map(Team::new))
    }

    /// Names the players whom a team takes into the next year.
    async fn keepers_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: KeepersSetInput,
    ) -> Result<KeepersSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let result =
            franchises::set_keepers(app, viewer, team, input.card_ids.as_deref().map(parse_ids))
                .await;
        KeepersSetPayload::of(result.map(Team::new))
    }
}

/// An active roster.
#[derive(InputObject)]
struct RosterSetInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// The deck's cards. If this is left out, the computer chooses everything.
    active_card_ids: Option<Vec<ID>>,
    /// The lineup against right-handers. It is chosen from the cards if left out.
    lineup: Option<Vec<LineupEntryInput>>,
    /// The lineup against left-handers, if it differs.
    lineup_against_left: Option<Vec<LineupEntryInput>>,
    /// The starters in the order of their turns. One who is not rested is skipped. The active starters if left out.
    #[graphql(default)]
    rotation: Vec<ID>,
    /// The deck's version that was edited. If there is a later one, this is refused with STALE_DECK.
    version: Option<i32>,
}

/// A signing.
#[derive(InputObject)]
struct PlayerSignInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// His card in the league's set.
    template_id: ID,
    /// A player to drop in the same move.
    drop_card_id: Option<ID>,
}

/// The player to drop.
#[derive(InputObject)]
struct PlayerDropInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// His card.
    card_id: ID,
}

/// An injury.
#[derive(InputObject)]
struct PlayerRuleOutInput {
    /// His card.
    card_id: ID,
    /// The scheduled games that he misses, from 1 to 300. Only a commissioner may lower it, and may give 0.
    games: i32,
}

/// A team's claims.
#[derive(InputObject)]
struct ClaimsSetInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Up to 20, most wanted first.
    claims: Vec<PlayerClaimInput>,
}

/// A team's keepers.
#[derive(InputObject)]
struct KeepersSetInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Their cards. If this is left out, the computer chooses.
    card_ids: Option<Vec<ID>>,
}

/// One claim.
#[derive(InputObject)]
struct PlayerClaimInput {
    /// The card of a player whom nobody owns.
    template_id: ID,
    /// A player to drop if the claim wins.
    drop_card_id: Option<ID>,
}

impl PlayerClaimInput {
    fn parse(&self) -> NewClaim {
        NewClaim {
            template: parse_id(&self.template_id),
            drop: self.drop_card_id.as_ref().map(parse_id),
        }
    }
}

payload! {
    /// The result of `rosterSet`.
    RosterSetPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `playerSign`.
    PlayerSignPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `playerDrop`.
    PlayerDropPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `playerRuleOut`.
    PlayerRuleOutPayload {
        /// His team.
        team: Team,
    }
}

payload! {
    /// The result of `claimsSet`.
    ClaimsSetPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `keepersSet`.
    KeepersSetPayload {
        /// The team.
        team: Team,
    }
}
