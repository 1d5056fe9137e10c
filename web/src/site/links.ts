// Gives the paths of the pages that a name links to.

/** `id` is a template's, for all his copies, or a card's. */
export function playerPath(id: string, leagueSlug: string): string {
  return `/players/${id}?league=${leagueSlug}`;
}

export function teamPath(id: string): string {
  return `/teams/${id}`;
}

export function managerPath(id: string): string {
  return `/managers/${id}`;
}
