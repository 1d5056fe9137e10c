// A small game of d20 baseball. A plate appearance is two turns, so a game has about as many as one of Dugout's.

import type { Game, Move } from "boardgame.io";

const INNINGS = 9;
const OUTS_A_HALF = 3;
const HOME_PLATE = 4;
const CARDS_IN_A_LINEUP = 9;

interface Card {
  name: string;
  control: number;
  onBase: number;
  /** The highest rolls that make an out, a single and a double. Any higher is a home run. */
  chart: { out: number; single: number; double: number };
}

interface Team {
  cards: Card[];
  plateAppearances: number;
  runs: number;
}

interface State {
  /** The benchmark reads this to know whose turn it is. */
  playerToAct: string;
  halfInnings: number;
  outs: number;
  /** The base that each runner is on. */
  runners: number[];
  pitcherHasAdvantage: boolean;
  away: Team;
  home: Team;
}

interface Setup {
  /** This sets the size of the state. */
  cardsATeam: number;
}

function newTeam(name: string, cards: number): Team {
  return {
    cards: Array.from({ length: cards }, (_, place) => ({
      name: `${name} player ${place + 1}`,
      control: 3,
      onBase: 10 + (place % 4),
      chart: { out: 12 + (place % 3), single: 17, double: 19 },
    })),
    plateAppearances: 0,
    runs: 0,
  };
}

function sides(state: State) {
  if (state.halfInnings % 2 === 0) {
    return { batting: state.away, fielding: state.home, batterId: "0", pitcherId: "1" };
  }
  return { batting: state.home, fielding: state.away, batterId: "1", pitcherId: "0" };
}

function matchup(state: State) {
  const { batting, fielding } = sides(state);
  const batter = batting.cards[batting.plateAppearances % Math.min(batting.cards.length, CARDS_IN_A_LINEUP)];
  const pitcher = fielding.cards.at(-1);
  if (!batter || !pitcher) {
    throw new Error("A team has no cards.");
  }
  return { batter, pitcher };
}

function basesFor(roll: number, { chart }: Card): number {
  const bases = [chart.out, chart.single, chart.double].findIndex((highest) => roll <= highest);
  return bases < 0 ? HOME_PLATE : bases;
}

function recordOut(state: State) {
  state.outs += 1;
  if (state.outs === OUTS_A_HALF) {
    state.halfInnings += 1;
    state.outs = 0;
    state.runners = [];
  }
}

function advanceRunners(state: State, bases: number) {
  const reached = [...state.runners, 0].map((base) => base + bases);
  state.runners = reached.filter((base) => base < HOME_PLATE);
  sides(state).batting.runs += reached.length - state.runners.length;
}

const pitch: Move<State> = ({ G, random, events }) => {
  const { batter, pitcher } = matchup(G);
  G.pitcherHasAdvantage = random.D20() + pitcher.control > batter.onBase;
  G.playerToAct = sides(G).batterId;
  events.setActivePlayers({ value: { [G.playerToAct]: "swing" } });
};

const swing: Move<State> = ({ G, random, events }) => {
  const { batter, pitcher } = matchup(G);
  const bases = basesFor(random.D20(), G.pitcherHasAdvantage ? pitcher : batter);
  sides(G).batting.plateAppearances += 1;
  if (bases === 0) {
    recordOut(G);
  } else {
    advanceRunners(G, bases);
  }
  G.playerToAct = sides(G).pitcherId;
  events.setActivePlayers({ value: { [G.playerToAct]: "pitch" } });
};

export const baseball: Game<State, Record<string, unknown>, Setup> = {
  name: "baseball",
  minPlayers: 2,
  maxPlayers: 2,
  // Undo would store earlier states within each state.
  disableUndo: true,
  setup: (_, setup) => ({
    playerToAct: "1",
    halfInnings: 0,
    outs: 0,
    runners: [],
    pitcherHasAdvantage: false,
    away: newTeam("Away", setup?.cardsATeam ?? CARDS_IN_A_LINEUP),
    home: newTeam("Home", setup?.cardsATeam ?? CARDS_IN_A_LINEUP),
  }),
  // Play passes by stages, since ending a turn adds an entry to the log, which the store rewrites at every move.
  turn: {
    activePlayers: { value: { "1": "pitch" } },
    stages: {
      pitch: { moves: { roll: pitch } },
      swing: { moves: { roll: swing } },
    },
  },
  endIf: ({ G }) => (G.halfInnings === INNINGS * 2 ? { away: G.away.runs, home: G.home.runs } : undefined),
};
