"""Prints a league's batting table, with the most hits first.

Usage: python examples/stats.py [LEAGUE] [--url http://HOST:PORT/graphql]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass

from gql import Client, GraphQLRequest
from gql.transport.aiohttp import AIOHTTPTransport

BATTING = """
query Batting($league: String!, $after: String) {
  league(slug: $league) {
    statTable(table: BATTING, sortBy: HITS, of: CARD, minimum: 0, first: 20, after: $after) {
      nodes {
        card { template { name } }
        stats { batting { atBats hits homeRuns average } }
      }
      pageInfo { hasNextPage endCursor }
    }
  }
}
"""


@dataclass
class Batter:
    name: str
    at_bats: int
    hits: int
    home_runs: int
    average: float | None


def fetch_batters(client: Client, league: str) -> Iterator[Batter]:
    """Follows the cursor from page to page. Public games need no login."""
    after: str | None = None
    while True:
        request = GraphQLRequest(BATTING, variable_values={"league": league, "after": after})
        found = client.execute(request)["league"]
        if found is None:
            raise SystemExit(f"There is no league with the slug {league}.")
        page = found["statTable"]
        for row in page["nodes"]:
            batting = row["stats"]["batting"]
            yield Batter(
                name=row["card"]["template"]["name"],
                at_bats=batting["atBats"],
                hits=batting["hits"],
                home_runs=batting["homeRuns"],
                average=batting["average"],
            )
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def print_table(batters: list[Batter]) -> None:
    print(f"{'Batter':<28} {'AB':>5} {'H':>5} {'HR':>5} {'AVG':>6}")
    for batter in batters:
        counts = f"{batter.at_bats:>5} {batter.hits:>5} {batter.home_runs:>5}"
        average = "-" if batter.average is None else f"{batter.average:.3f}"
        print(f"{batter.name:<28} {counts} {average:>6}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints a league's batting table.")
    parser.add_argument("league", nargs="?", default="dynasty", help="the league's slug")
    parser.add_argument("--url", default="http://127.0.0.1:4000/graphql")
    arguments = parser.parse_args()
    client = Client(transport=AIOHTTPTransport(url=arguments.url))
    print_table(list(fetch_batters(client, arguments.league)))


if __name__ == "__main__":
    main()
