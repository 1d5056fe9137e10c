// Loads a league's transactions, and puts each into words.
import {
  type TransactionFragment,
  type TransactionKind,
  TransactionsDocument,
  type TransactionsQueryVariables,
} from "#graphql";
import { usePages } from "@/api/queries";
import { countOf, enumLabel } from "@/format";

/** A transaction has no id, so its cursor stands for one. */
export function useTransactions(variables: () => TransactionsQueryVariables) {
  return usePages(TransactionsDocument, variables, (data) => {
    const page = data.league?.franchise?.transactions;
    return page && { ...page, nodes: page.edges.map(({ cursor, node }) => ({ ...node, id: cursor })) };
  });
}

/** Gives the player, the pick or the coins that moved. */
function subjectOf({ template, pick, amount }: TransactionFragment): string {
  if (template) return template.name;
  if (pick) return `the round ${pick.round} pick of ${pick.originalTeam.name} in year ${pick.year}`;
  return amount ? countOf(amount, "coin") : "a draft pick";
}

function draftTerms({ pick, amount }: TransactionFragment): string {
  if (amount) return ` for ${amount}`;
  return pick?.number ? ` with pick ${pick.number}` : "";
}

/** Says what the transaction's team did, such as "Signed Bobby Witt Jr.". */
export function describeTransaction(move: TransactionFragment): string {
  const subject = subjectOf(move);
  const source = move.fromTeam ? ` from ${move.fromTeam.name}` : "";
  const sentences: Record<TransactionKind, string> = {
    DRAFTED: `Drafted ${subject}${draftTerms(move)}`,
    SIGNED: `Signed ${subject}`,
    CLAIMED: `Claimed ${subject}`,
    ASSIGNED: `Began with ${subject}`,
    TRADED: `Got ${subject} in a trade${source}`,
    MOVED: `Was given ${subject}${source}`,
    KEPT: `Kept ${subject}`,
    DROPPED: `Dropped ${subject}`,
    RELEASED: `Released ${subject}`,
    RETIRED: `${subject} retired`,
    PICK_TAKEN_BACK: `Had its pick of ${subject} taken back`,
    INJURED: `Lost ${subject} for ${countOf(move.amount ?? 0, "game")}`,
    RECOVERED: `Got ${subject} back from injury`,
    ACTIVATED: `Activated ${subject}`,
    RESERVED: `Moved ${subject} to reserve`,
  };
  return sentences[move.kind] ?? `${enumLabel(move.kind)}: ${subject}`;
}
