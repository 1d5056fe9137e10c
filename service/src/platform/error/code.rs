//! The codes by which a client tells one refusal from another.

use std::fmt::Display;

use super::UserError;

/// Passes the one list of error codes to the macro `$declare`, which makes an enum of it.
///
/// This crate declares [`Code`] so, and the API its own enum. Clients read the descriptions.
#[macro_export]
macro_rules! with_error_codes {
    ($declare:ident) => {
        $declare! {
                /// A value is blank, too long, out of range or holds control characters.
                InvalidInput,
                /// The idempotency key was used before with other input.
                IdempotencyKeyReused,
                /// The user or team has as many of these as it may.
                LimitReached,
                /// The text is not an email address.
                InvalidEmail,
                /// A username is 3 to 32 letters, digits, `_`, `-` or `.`.
                InvalidUsername,
                /// The password is under 8 characters, or easy to guess.
                WeakPassword,
                /// An account has this email address, in any letter case.
                EmailExists,
                /// An account has this username, in any letter case.
                UsernameExists,
                /// The login or the password is wrong.
                InvalidCredentials,
                /// The refresh token is unknown, expired or revoked.
                InvalidRefreshToken,
                /// There is no such league.
                LeagueNotFound,
                /// There is no such team.
                TeamNotFound,
                /// The viewer does not manage the team.
                TeamNotManaged,
                /// The viewer has founded a team in this league already.
                TeamExists,
                /// There is no such deck.
                DeckNotFound,
                /// The deck belongs to another team.
                DeckNotOwned,
                /// There is no such card.
                CardNotFound,
                /// The team does not own the card.
                CardNotOwned,
                /// The same card, or the same player, is there twice.
                DuplicateCards,
                /// The deck is over the league's points cap.
                PointsExceeded,
                /// The deck has more cards than the league allows.
                TooManyCards,
                /// The deck has fewer pitchers than the league requires.
                InsufficientPitchers,
                /// The deck has fewer starters than the league requires.
                InsufficientStarters,
                /// The deck has fewer than nine hitters.
                InsufficientHitters,
                /// The lineup does not have nine batters.
                InvalidLineupSize,
                /// The lineup names a card that is not among the deck's.
                CardNotInDeck,
                /// A pitcher is in the lineup of a league with a designated hitter.
                PitcherInLineup,
                /// The starting pitcher is not a pitcher of the deck, or not the one who bats.
                InvalidStartingPitcher,
                /// The player cannot play there, or another does. See `validPositions`.
                InvalidPosition,
                /// A deck for the game has been deleted or is no longer valid.
                InvalidDeck,
                /// The opponent is missing, in another league, or managed by the viewer.
                InvalidOpponent,
                /// There is no such game.
                GameNotFound,
                /// The lobby is closed to this: the game has started or been called off, or the side is ready.
                GameNotPending,
                /// The challenged side must accept before it can be ready.
                GameNotAccepted,
                /// The game has not started, or is over.
                GameNotActive,
                /// A nonce is up to 64 letters, digits, `_` or `-`.
                InvalidNonce,
                /// A die has been rolled, so the nonce cannot change.
                NonceLocked,
                /// The pending decision is the other side's.
                NotYourTurn,
                /// The decision is not the pending one. Read the game again.
                StaleDecision,
                /// The option is not one of the decision's.
                InvalidOption,
                /// The rules do not allow the lineup change. The message says which.
                IllegalChange,
                /// The league has turned packs or the market off.
                FeatureDisabled,
                /// The team must complete more games before it may use the market or trade.
                GamesRequired,
                /// The team does not have the coins.
                InsufficientBalance,
                /// A price is from 1 to 100,000,000 coins, and a side of a trade may also give none.
                InvalidPrice,
                /// There is no such pack.
                PackNotFound,
                /// No recipe takes that many cards.
                InvalidRecipe,
                /// There are too many or too few cards.
                InvalidCardCount,
                /// The card is listed for sale.
                CardIsListed,
                /// The card is in one of the team's decks.
                CardInDeck,
                /// The card is a starter card, or was crafted from one.
                CardNotTradeable,
                /// The cards are not copies of one template.
                CardsNotSameTemplate,
                /// The cards do not have one rarity.
                CardsNotSameRarity,
                /// The cards are legendary already.
                MaxRarityReached,
                /// There is no such listing.
                ListingNotFound,
                /// The listing has been sold, cancelled or has expired.
                ListingNotAvailable,
                /// The viewer manages the seller.
                CannotBuyOwnListing,
                /// The price is not the one confirmed. See `currentPrice`.
                PriceChanged,
                /// The other team, or the listing, is in another league.
                WrongLeague,
                /// There is no such offer among the viewer's teams'.
                OfferNotFound,
                /// The offer has been answered or has expired.
                OfferNotOpen,
                /// The offer has changed since that version. Read it again.
                StaleOffer,
                /// There is no such failed job.
                JobNotFound,
                /// There is no such user.
                UserNotFound,
                /// An admin has banned the account.
                AccountBanned,
                /// The link or code is unknown, used or expired.
                InvalidToken,
                /// The Discord account belongs to another user, or the viewer has another linked.
                DiscordAlreadyLinked,
                /// The account needs a password first.
                PasswordRequired,
                /// An account without a password must have signed in within 10 minutes for this.
                FreshSignInRequired,
                /// The operator does not let the server call this host.
                HostNotAllowed,
                /// The game has not been played to a result.
                GameNotCompleted,
                /// The side has no answer that it may still take back.
                CannotUndo,
                /// The viewer's teams have no such ticket.
                TicketNotFound,
                /// The team is waiting for another kind of game.
                TicketExists,
                /// The team has not invited the viewer.
                InvitationNotFound,
                /// A file, or a row of one, cannot be read. The message says where.
                InvalidRow,
                /// An import would no longer do what the plan that was agreed to said. A dry run gives the new one.
                PlanChanged,
                /// The set is shipped, or another league's.
                CardSetNotOwned,
                /// A league that uses the set could not fill its packs from it.
                CardSetUnfit,
                /// A league's file has a mistake. See `line`; `field` is `source` and then the key.
                InvalidRules,
                /// The league has a newer version than the one that was edited.
                StaleRules,
                /// A league has this slug already.
                LeagueExists,
                /// The league takes only those whom a commissioner has invited.
                InvitationRequired,
                /// The league takes only users who have linked Discord.
                DiscordRequired,
                /// A commissioner has paused the game.
                GamePaused,
                /// Only a commissioner can call off a game of a season or tournament.
                GameIsScheduled,
                /// The runners cannot move like that.
                IllegalMove,
                /// No game can stand like that.
                InvalidSituation,
                /// The pitcher started too lately to start this game.
                PitcherResting,
                /// That event is not a result that the other side selected.
                NothingToDispute,
                /// There is no such open dispute.
                DisputeNotFound,
                /// The league's own service did not answer, or its answer cannot be used. The message says which.
                UpstreamFailed,
                /// There is no such season or tournament.
                CompetitionNotFound,
                /// The season or tournament is not at a stage that allows this.
                CompetitionClosed,
                /// There is no such fixture.
                FixtureNotFound,
                /// Later games of the bracket rest on this winner, and have begun.
                ResultIsFinal,
                /// The viewer's teams have no such gauntlet.
                GauntletNotFound,
                /// The team has a gauntlet to finish or retire first.
                GauntletUnderWay,
                /// The gauntlet is not at a stage that allows this.
                GauntletClosed,
                /// The team has not done this feat today.
                FeatNotDone,
                /// The game has no pots, or its first pitch has been thrown.
                PotsClosed,
                /// The team has had its one stake on this pot.
                StakeExists,
                /// The viewer, or another manager of the team, manages a side in the game.
                CannotStakeOnOwnGame,
                /// The tutorial has no such step.
                StepNotFound,
                /// The deck has been saved since the version that this change was made from.
                StaleDeck,
                /// The team is in a live game already.
                LiveGameUnderWay,
                /// The deadline has passed, so the game would be played at once.
                DeadlineInPast,
                /// The draft has moved on since the cards that this pick was made from.
                StalePick,
                /// The team's last manager has deleted their account, so it takes no challenges or offers.
                TeamClosed,
                /// The team has started a game here, so it cannot be removed or merged into another.
                TeamHasPlayed,
                /// A season or tournament that is not over stands in the way of removing or merging the team.
                TeamInCompetition,
                /// The team has been removed from its league, or merged into another.
                TeamRemoved,
                /// Only a franchise league has this.
                NotAFranchise,
                /// The league's year is not at a stage that allows this. The message says what must come first.
                WrongPhase,
                /// There is no such draft.
                DraftNotFound,
                /// The draft is not at a stage that allows this.
                DraftClosed,
                /// A team owns the player.
                PlayerTaken,
                /// The player can only be claimed.
                ClaimRequired,
                /// The team could no longer field a legal deck, or would have too many players.
                IllegalRoster,
                /// The team has no such pick that it can trade.
                PickNotOwned,
                /// The bid is more than the team can pay, or less than the lowest.
                InvalidBid,
                /// The trade deadline has passed.
                TradesClosed,
                /// The card is rarer than the rules allow.
                CardTooRare,
                /// The league has no team that a newcomer can take over.
                NoOpenTeam,
        /// A commissioner has muted the viewer in this league's chats.
        Muted,
        /// There is no such message in the chat.
        MessageNotFound,
        /// There is no such item of news.
        NewsNotFound,
        /// There is no such webhook, or no such delivery of it.
        WebhookNotFound,
        /// The viewer has no such achievement.
        AchievementNotEarned,
            }
    };
}

macro_rules! declare_code {
    ($($(#[doc = $doc:literal])* $code:ident,)*) => {
        /// Why an input was refused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($(#[doc = $doc])* $code,)*
        }
    };
}

with_error_codes!(declare_code);

impl Code {
    /// This error about `field`, a dotted path that may be empty.
    pub fn at(self, field: &str, message: impl Display) -> UserError {
        UserError {
            code: self,
            field: field.split_terminator('.').map(str::to_owned).collect(),
            message: message.to_string(),
            card: None,
            roster_slot: None,
            valid_positions: None,
            current_price: None,
            line: None,
        }
    }
}
