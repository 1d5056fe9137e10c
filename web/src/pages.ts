// Finds the page for an id.

/** The prefix of an id says which section its page is in. */
const SECTIONS = new Map([
  ["competition", "competitions"],
  ["dispute", "disputes"],
  ["draft", "drafts"],
  ["game", "games"],
  ["listing", "listings"],
  ["offer", "trades"],
  ["team", "teams"],
]);

/** Gives the page of whatever has this id, if it has one. */
export function pageOfId(id: string | null | undefined): string | undefined {
  const section = SECTIONS.get(id?.split("_")[0] ?? "");
  return section && `/${section}/${id}`;
}
