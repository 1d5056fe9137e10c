//! Who may join a league.

use domain::league::{Admission, MembershipRules};
use entity::{
    discord_account,
    id::{LeagueId, UserId},
    league_invitation,
};
use sea_orm::{ConnectionTrait, EntityTrait, SelectExt};

use crate::{
    Code, Result, UserError,
    people::{accounts::Viewer, roles},
};

/// What a league's rules of membership need to know of a user.
#[derive(Clone, Copy)]
pub(crate) struct Applicant {
    pub has_discord: bool,
    pub is_invited: bool,
}

impl Applicant {
    pub async fn of(db: &impl ConnectionTrait, viewer: &Viewer, league: LeagueId) -> Result<Self> {
        let has_discord = discord_account::Entity::find_by_id(viewer.user)
            .exists(db)
            .await?;
        let is_invited = is_invited_in(db, viewer.user, league).await?
            || roles::runs_league(db, viewer, league).await?;
        Ok(Self {
            has_discord,
            is_invited,
        })
    }

    pub fn check(self, rules: MembershipRules) -> Result<(), UserError> {
        if rules.requires_discord && !self.has_discord {
            let message = "To join this league, sign in with Discord or link your Discord account.";
            return Err(Code::DiscordRequired.at("league", message));
        }
        if rules.admission == Admission::Invitation && !self.is_invited {
            let message = "To join this league, you need an invitation from its commissioner.";
            return Err(Code::InvitationRequired.at("league", message));
        }
        Ok(())
    }
}

pub(crate) async fn is_invited_in(
    db: &impl ConnectionTrait,
    user: UserId,
    league: LeagueId,
) -> Result<bool> {
    let invitation = league_invitation::Entity::find_by_id((user, league));
    Ok(invitation.exists(db).await?)
}
