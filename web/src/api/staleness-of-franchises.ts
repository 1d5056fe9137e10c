// The queries that go stale when a franchise league drafts, changes a roster or plays its year.
import type { MutationName } from "./operations";
import { DRAFT, GAME_LISTS, type Queries, ROSTERS, SCHEDULE, WHOLE_LEAGUE } from "./query-groups";

/** The draft room follows the draft's events, which bring the board and the pool up to date. */
const DRAFT_CLOCK: Queries = ["DraftRoom", "FranchiseYear"];

export const STALE_AFTER_PLAYING_A_FRANCHISE = {
  DraftOrderSet: DRAFT_CLOCK,
  DraftStart: DRAFT_CLOCK,
  DraftPause: DRAFT_CLOCK,
  DraftResume: DRAFT_CLOCK,
  DraftTakeBack: DRAFT_CLOCK,
  DraftPick: DRAFT_CLOCK,
  DraftNominate: DRAFT_CLOCK,
  DraftBid: DRAFT_CLOCK,
  DraftQueueSet: ["DraftOwnTeam"],
  SetAutopilot: [...DRAFT, ...ROSTERS, ...GAME_LISTS, "Team"],

  RosterSet: ROSTERS,
  RosterDrop: ROSTERS,
  RosterRuleOut: ROSTERS,
  FreeAgentSign: ROSTERS,
  ClaimsSet: ["Claims"],
  ClaimsSettle: ROSTERS,
  KeepersSet: ["Roster", "FranchiseYear"],

  OpenFranchiseSeason: [...SCHEDULE, ...GAME_LISTS],
  SimulateSeason: SCHEDULE,
  SimulateStop: SCHEDULE,
  RollOver: ["Site", ...WHOLE_LEAGUE],
} satisfies Partial<Record<MutationName, Queries>>;
