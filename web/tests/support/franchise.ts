// Franchise leagues of a test's own, founded and moved on through the API.
import { register } from "./api";
import { audit } from "./audit";
import { SMALL_PHONES, atEachSize, expectLegible } from "./fit";
import { DESKTOP, PHONE, expect, region } from "./fixtures";

/** Small rosters, short games and a short season keep the computer's work brief. */
const SMALL_LEAGUE = {
  "membership.admission": "open",
  "draft.rounds": "16",
  "deck.max_cards": "14",
  "deck.min_pitchers": "4",
  "deck.min_starters": "2",
  "roster.reserve": "3",
  "rest.rotation": "2",
  "game.innings": "3",
  "season.games_a_team": "6",
  "season.series_games": "2",
  "season.division_weeks": "1",
  "season.playoff_teams": "3",
  "season.best_of": "3",
};

/** Makes a user with no team, so that the one that they get next is their active one. */
async function newcomer(server) {
  const user = await register(server, "Given up");
  await user.mutate("leagueLeave", { leagueId: user.leagueId });
  return user;
}

/** The founder manages the Herons, and the computer the other teams. `settings` replace those of a small league. */
export async function foundFranchise(server, settings = {}, { teams = 4, divisions = 2 } = {}) {
  const founder = await newcomer(server);
  const input = {
    name: "Harbor League",
    kind: "FRANCHISE",
    teamName: "Herons",
    teams,
    divisions,
    settings: Object.entries({ ...SMALL_LEAGUE, ...settings }).map(([key, value]) => ({ key, value })),
  };
  const fields = "league { id slug viewerTeam { id } draft { id } teams { nodes { id name } } }";
  const { league: founded } = await founder.mutate("leagueFound", input, fields);
  founder.teamId = founded.viewerTeam.id;

  const league = {
    id: founded.id,
    slug: founded.slug,
    draftId: founded.draft.id,
    founder,
    people: [founder],
    clubs: founded.teams.nodes.filter(({ id }) => id !== founder.teamId),

    /** Gives one of the computer's clubs to a new user. */
    async join(teamName) {
      const user = await newcomer(server);
      user.teamId = league.clubs.pop().id;
      await user.mutate("leagueJoin", { leagueId: league.id, teamId: user.teamId, teamName });
      league.people.push(user);
      return user;
    },

    /** Starts the draft with the people first, in the order in which they joined. */
    async startDraft() {
      const teamIds = [...league.people.map(({ teamId }) => teamId), ...league.clubs.map(({ id }) => id)];
      await founder.mutate("draftOrderSet", { draftId: league.draftId, teamIds });
      await founder.mutate("draftStart", { draftId: league.draftId });
    },

    /** Has the computer make every pick. */
    async finishDraft() {
      const setAutopilot = (isOn) =>
        Promise.all(league.people.map((user) => user.mutate("teamAutopilotSet", { teamId: user.teamId, isOn })));
      await setAutopilot(true);
      await league.startDraft();
      const status = async () => (await founder.ask(`{ draft(id: "${league.draftId}") { status } }`)).draft.status;
      await expect.poll(status, { timeout: 120_000, intervals: [250] }).toBe("COMPLETED");
      await setAutopilot(false);
    },
  };
  return league;
}

/** Gives a team's players, those with the most points first. */
export async function playersOf(user, teamId = user.teamId) {
  const query = `query ($teamId: ID!) { team(id: $teamId) { roster { players {
    status card { id template { name points kind } } } } } }`;
  const { players } = (await user.ask(query, { teamId })).team.roster;
  return players
    .map(({ status, card }) => ({ status, id: card.id, ...card.template }))
    .sort((one, other) => other.points - one.points);
}

export const nextStep = (page) => region(page, "Next step");

/** Audits the screen as it stands on a phone and a desktop, and checks that it can be read on small phones. */
export async function auditEverywhere(page, name) {
  await atEachSize(page, [PHONE.viewport, DESKTOP.viewport], () => audit(page, name));
  await atEachSize(page, SMALL_PHONES, () => expectLegible(page, name));
}
