//! Gives each team the cards that the sheets list for it, and that no earlier import has given it.

use std::collections::{BTreeMap, HashMap, HashSet};

use entity::{
    card::Origin,
    card_transfer::Reason,
    id::{CardId, TeamId},
    notification::Kind,
};
use formats::{
    names::team_key,
    plan::{Answer, IGNORE, Question, QuestionKind},
    text::quoted,
};
use sea_orm::FromQueryResult;

use super::{
    Importer,
    players::{RosterLine, describe},
};
use crate::{
    Result,
    economy::market,
    holdings::{
        cards::{self, NewCard},
        decks::{self, RosterDeck},
        imports::ChangeKind,
    },
    people::inbox,
    platform::{sql::statement, text},
};

/// The start of the key of each question whether a player moves.
pub(super) const MOVE_KEY: &str = "move:";
const MOVE: &str = "move";
const COPY: &str = "copy";
const MOST_CARDS_A_TEAM: usize = 2000;

/// A copy that an import has made. It is known by its key, which stays the same if the league changes to a mended set.
#[derive(FromQueryResult)]
struct ImportedCard {
    id: CardId,
    key: String,
    name: String,
    /// The team that an import last gave it to.
    given_to: TeamId,
    /// The team that has it now. `None` once it is sold to the bank or crafted.
    owner: Option<TeamId>,
}

/// The copies that imports have made, by the card's key.
type ImportedCards = HashMap<String, Vec<ImportedCard>>;

/// The copies that the sheets list for one team, with a line for each.
struct Roster<'a> {
    team: TeamId,
    lines: Vec<&'a RosterLine>,
    /// Whether an earlier import has given the team any card.
    had_cards: bool,
}

impl Importer<'_> {
    pub(super) async fn load_rosters(&mut self, lines: Vec<RosterLine>) -> Result<()> {
        let mut rosters = self.group_by_team(&lines);
        let mut imported = self.imported_cards().await?;
        let with_cards: HashSet<_> = imported
            .values()
            .flatten()
            .map(|card| card.given_to)
            .collect();
        for roster in &mut rosters {
            roster.had_cards = with_cards.contains(&roster.team);
            // Wherever it is now, a card that the team has since sold is not given to it again.
            roster.lines.retain(|line| {
                take_copy(&mut imported, line, |card| card.given_to == roster.team).is_none()
            });
        }
        for roster in &mut rosters {
            // The sheet has caught up with a trade that was made here.
            roster.lines.retain(|line| {
                take_copy(&mut imported, line, |card| card.owner == Some(roster.team)).is_none()
            });
        }

        let in_sheets: HashSet<_> = rosters.iter().map(|roster| roster.team).collect();
        let mut changed = Vec::new();
        for roster in &rosters {
            changed.extend(self.fill(roster, &mut imported, &in_sheets).await?);
        }
        self.note_kept_cards(&imported, &in_sheets);
        let mut seen = HashSet::new();
        for team in changed {
            let has_imported_cards = in_sheets.contains(&team) || with_cards.contains(&team);
            if seen.insert(team) && has_imported_cards {
                self.update_deck(team).await?;
            }
        }
        Ok(())
    }

    /// Gathers the lines into a roster for each team, in the order of the sheets.
    fn group_by_team<'l>(&mut self, lines: &'l [RosterLine]) -> Vec<Roster<'l>> {
        let mut rosters = Vec::<Roster>::new();
        let mut indexes = HashMap::new();
        for line in lines {
            let Some(team) = self.team_named(&line.team, &line.place) else {
                continue;
            };
            let index = *indexes.entry(team).or_insert(rosters.len());
            if index == rosters.len() {
                rosters.push(Roster {
                    team,
                    lines: Vec::new(),
                    had_cards: false,
                });
            }
            let roster = &mut rosters[index].lines;
            if roster.len() + line.copies > MOST_CARDS_A_TEAM {
                let message = format!(
                    "{} would have more than the {MOST_CARDS_A_TEAM} cards that a team may import.",
                    quoted(&line.team)
                );
                self.report(line.place.clone(), message);
            } else {
                roster.extend(std::iter::repeat_n(line, line.copies));
            }
        }
        rosters
    }

    async fn imported_cards(&self) -> Result<ImportedCards> {
        // A removed team's cards leave it by an import's transfer to nobody, and are then forgotten.
        let find = "WITH latest AS (
                SELECT DISTINCT ON (card_id) card_id, to_team_id
                FROM card_transfers JOIN teams ON teams.id = coalesce(to_team_id, from_team_id)
                WHERE league_id = $1 AND reason = 'import'
                ORDER BY card_id, card_transfers.id DESC
            )
            SELECT card_id AS id, key, card ->> 'name' AS name, to_team_id AS given_to, cards.team_id AS owner
            FROM latest JOIN cards ON cards.id = card_id JOIN card_templates ON card_templates.id = template_id
            WHERE to_team_id IS NOT NULL
            ORDER BY card_id";
        let found = ImportedCard::find_by_statement(statement(find, [self.league.id.into()]));
        let mut by_key = ImportedCards::new();
        for card in found.all(self.txn).await? {
            by_key.entry(card.key.clone()).or_default().push(card);
        }
        Ok(by_key)
    }

    /// Gives the team each card that its roster still lacks, as a new copy or by a move. Gives the teams whose cards
    /// have changed.
    async fn fill(
        &mut self,
        roster: &Roster<'_>,
        unlisted: &mut ImportedCards,
        in_sheets: &HashSet<TeamId>,
    ) -> Result<Vec<TeamId>> {
        let name = self.teams.name(roster.team);
        let mut changed = Vec::new();
        let mut new_copies = Vec::new();
        for &line in &roster.lines {
            // A first roster says nothing of the teams that the sheets leave out, which may well have the same player.
            let may_have_left = |card: &ImportedCard| {
                card.owner
                    .is_some_and(|owner| self.teams.locked.contains(&owner))
                    && (roster.had_cards || in_sheets.contains(&card.given_to))
            };
            if let Some(card) = take_copy(unlisted, line, may_have_left)
                && let Some(from) = card.owner
            {
                match self.ask_to_move(line, from, &name).as_deref() {
                    Some(COPY) => {}
                    Some(MOVE) => {
                        self.move_card(&card, from, roster.team).await?;
                        changed.extend([from, roster.team]);
                        continue;
                    }
                    _ => continue,
                }
            }
            let description = format!("{name} gets {}.", describe(&line.template.card.0));
            self.plan.add(ChangeKind::CardGiven, &name, description);
            new_copies.push(NewCard::of(CardId::generate(), line.template.clone()));
        }
        if !new_copies.is_empty() {
            self.done.cards_added += new_copies.len();
            let now = self.app.clock.now();
            cards::issue(self.txn, roster.team, Origin::Import, new_copies, now).await?;
            changed.push(roster.team);
        }
        Ok(changed)
    }

    fn ask_to_move(&mut self, line: &RosterLine, from: TeamId, to: &str) -> Option<String> {
        let player = &line.template.card.0.name;
        let from = self.teams.name(from);
        let key = format!("{MOVE_KEY}{}:{}", line.template.key, team_key(&line.team));
        let prompt =
            format!("{from} has {player}, whom the sheet now lists for {to}. Should he move?");
        let options = vec![
            Answer::new(MOVE, "Move him"),
            Answer::new(COPY, "Give a second copy"),
            Answer::new(IGNORE, "Leave him where he is"),
        ];
        let question = Question::new(QuestionKind::Move, key, line.place.clone(), prompt, options);
        let answer = self.plan.reading.ask(question, self.choices);
        match answer.as_deref() {
            None => {
                let message = format!(
                    "{from} has {player}. Choose whether to move him to {to}, or to give a second copy."
                );
                self.report(line.place.clone(), message);
            }
            Some(IGNORE) => {
                let why = format!("{player} stays with {from}.");
                self.pass_over(line.place.clone(), why);
            }
            Some(_) => {}
        }
        answer
    }

    async fn move_card(&mut self, card: &ImportedCard, from: TeamId, to: TeamId) -> Result<()> {
        let now = self.app.clock.now();
        let in_decks = cards::find_in_decks(self.txn, from, &[card.id]).await?;
        market::withdraw(self.txn, from, &[card.id], now).await?;
        cards::hand_over(self.txn, &[card.id], from, Some(to), Reason::Import, now).await?;

        let from_name = self.teams.name(from);
        let to_name = self.teams.name(to);
        let news = format!(
            "An import moved {} from {from_name} to {to_name}.",
            card.name
        );
        inbox::tell_team(self.txn, from, Kind::CardMoved, news.clone()).await?;
        inbox::tell_team(self.txn, to, Kind::CardMoved, news).await?;
        let description = format!("{} moves from {from_name} to {to_name}.", card.name);
        self.plan.add(ChangeKind::CardMoved, &to_name, description);
        if !in_decks.is_empty() {
            let description = format!("A deck of {from_name} loses {}.", card.name);
            self.plan.add(ChangeKind::Deck, &from_name, description);
        }
        Ok(())
    }

    /// Says in the plan which cards a team keeps though the sheets no longer list them. An import takes no card away,
    /// but by a move.
    fn note_kept_cards(&mut self, unlisted: &ImportedCards, in_sheets: &HashSet<TeamId>) {
        let mut by_team = BTreeMap::<TeamId, Vec<&str>>::new();
        for card in unlisted.values().flatten() {
            if card.owner == Some(card.given_to) && in_sheets.contains(&card.given_to) {
                by_team.entry(card.given_to).or_default().push(&card.name);
            }
        }
        for (team, mut players) in by_team {
            players.sort_unstable();
            let name = self.teams.name(team);
            let description = format!(
                "{name} keeps {}, whom the sheets do not list.",
                text::few_names(&players)
            );
            self.plan.add(ChangeKind::Kept, &name, description);
        }
    }

    async fn update_deck(&mut self, team: TeamId) -> Result<()> {
        let name = self.teams.name(team);
        let counted = |cards: usize| text::counted(cards as i64, "card");
        match decks::update_roster_deck(self.app, self.txn, team, self.league).await? {
            RosterDeck::Made { cards } => {
                let description =
                    format!("{name} gets a deck named Roster, of {}.", counted(cards));
                self.plan.add(ChangeKind::Deck, &name, description);
            }
            RosterDeck::Remade { cards } => {
                let description = format!(
                    "The Roster deck of {name} is made again, of {}.",
                    counted(cards)
                );
                self.plan.add(ChangeKind::Deck, &name, description);
            }
            RosterDeck::Unchanged | RosterDeck::LeftToItsManager => {
                let description = format!("The decks of {name} are not rebuilt.");
                self.plan.add(ChangeKind::Kept, &name, description);
            }
        }
        if decks::usual(self.txn, team).await?.is_none() {
            self.done
                .notes
                .push(format!("{} has no legal deck.", quoted(&name)));
        }
        Ok(())
    }
}

/// Removes the first copy of the line's card that `is_wanted`, and gives it.
fn take_copy(
    cards: &mut ImportedCards,
    line: &RosterLine,
    is_wanted: impl Fn(&ImportedCard) -> bool,
) -> Option<ImportedCard> {
    let copies = cards.get_mut(&line.template.key)?;
    let index = copies.iter().position(is_wanted)?;
    Some(copies.remove(index))
}
