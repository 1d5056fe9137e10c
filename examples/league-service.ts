// A league's own service, as docs/commissioner/upstream.md describes it, with a team for each kind of player.
// Usage: LEAGUE_KEY=secret [LEAGUE_GMS=1=DISCORD_ID,2=DISCORD_ID] npm run service -w examples [-- PORT]
import { type IncomingMessage, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const TEAMS = new Map([
  ["1", "Owls"],
  ["2", "Foxes"],
  ["3", "Herons"],
]);
const POSITIONS = ["C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH", "SP", "RP"];
const HITTER = { onBase: 10, speed: 15, chart: "SO 1-2, GB 3-4, FB 5-6, BB 7-9, 1B 10-16, 2B 17-18, HR 19-20" };
const PITCHER = { control: 4, chart: "PU 1-2, SO 3-8, GB 9-13, FB 14-16, BB 17, 1B 18-19, 2B 20" };

/** These three may have any shape. Dugout shows them with the card. */
const SCOUTING = {
  scouting_data: { summary: "A patient hitter", tools: ["contact", "glove"] },
  ratings: { vs_left: { contact: 62, power: 48 }, vs_right: { contact: 55, power: 51 } },
  probabilities: { home_run: 0.1, walk: 0.15 },
};

const gms = new URLSearchParams(process.env.LEAGUE_GMS?.replaceAll(",", "&"));
/** The latest revision of each game. A real service would store these. */
const results = new Map<string, Result>();

interface Result {
  gameId: string;
  revision: number;
}

const pitches = (id: string): boolean => id.endsWith("P");

/** A player's id is his team's and his position, such as `1-SS`. */
function player(id: string): object | undefined {
  const [team = "", position = ""] = id.split("-");
  if (!TEAMS.has(team) || !POSITIONS.includes(position)) return undefined;
  const heading = { name: `${TEAMS.get(team)} ${position}`, positions: [position] };
  if (team === "1") return { ...heading, hand: "right", cardId: id, ...(pitches(id) ? {} : SCOUTING) };
  if (team === "2") return { ...heading, chart: pitches(id) ? "ace" : "slugger" };
  return { ...heading, image: `https://cards.example/${id}.png` };
}

function read(path: string): object | undefined {
  const [, kind, id = "", roster] = /^\/api\/(teams|players|cards)\/([\w-]+)(\/roster)?$/.exec(path) ?? [];
  if (kind === "teams" && TEAMS.has(id)) {
    if (roster) return { players: POSITIONS.map((position) => `${id}-${position}`) };
    return { name: TEAMS.get(id), gms: gms.getAll(id) };
  }
  if (kind === "players") return player(id);
  if (kind === "cards" && player(id)) return { points: 300, ...(pitches(id) ? PITCHER : HITTER) };
  // Dugout does not ask for this. It shows what has been submitted.
  return path === "/api/games" ? [...results.values()] : undefined;
}

/** A result may come twice, and a correction before the result that it corrects. */
function record(result: Result): void {
  if (result.revision > (results.get(result.gameId)?.revision ?? -1)) results.set(result.gameId, result);
}

async function answer(request: IncomingMessage): Promise<[status: number, body?: object]> {
  if (process.env.LEAGUE_KEY && request.headers.authorization !== `Bearer ${process.env.LEAGUE_KEY}`) return [401];
  if (request.method === "POST" && request.url === "/api/games/submit") {
    record((await json(request)) as Result);
    return [204];
  }
  const found = read(request.url ?? "");
  return found ? [200, found] : [404];
}

const server = createServer((request, response) => {
  void answer(request)
    .catch((): [number] => [400])
    .then(([status, body]) => {
      response.writeHead(status, { "content-type": "application/json" }).end(body && JSON.stringify(body));
    });
});
server.listen(Number(process.argv[2] ?? 4100), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
