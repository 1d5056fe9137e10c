// Words the entries of a team's ledger.
import type { LedgerEntryFragment, LedgerReason } from "#graphql";
import { enumLabel } from "@/format";

const REASONS: Partial<Record<LedgerReason, string>> = {
  GAME_REWARD: "Pay for a game",
  PACK_PURCHASE: "Bought a pack",
  QUICK_SELL: "Quick-sold to the league",
  GRANT: "Given by a commissioner",
  IMPORT: "From the league's spreadsheet",
  MERGE: "Merge of two teams",
  PRIZE: "Prize for a season or tournament",
  GAUNTLET_FEE: "Entered a gauntlet",
  GAUNTLET_WIN: "Won a gauntlet game",
  WEEKLY_HAND: "Pay for a week's feats",
  STAKE: "Staked on a game",
  STAKE_REFUND: "Stake given back",
  STAKE_PAYOUT: "Paid out on a stake",
};

export function describeEntry({ reason, amount, listing }: LedgerEntryFragment): string {
  if (!listing) return REASONS[reason] ?? enumLabel(reason);
  const player = listing.card.template.name;
  if (reason === "MARKET_FEE") return `League's fee on the sale of ${player}`;
  return amount < 0 ? `Bought ${player} from ${listing.seller.name}` : `Sold ${player} to ${listing.buyer?.name}`;
}
