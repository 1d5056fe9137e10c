// The queries that go stale when someone chats, posts, moderates, or changes their profile or their devices.
import type { MutationName } from "./operations";
import { NOTHING, PROGRESS, type Queries } from "./query-groups";

const NEWS: Queries = ["DeskNews", "LeaguePage"];

export const STALE_AFTER_SPEAKING = {
  // A subscription brings each message and each deletion.
  SayToSpectators: NOTHING,
  DeleteSpectatorMessage: NOTHING,
  SetMute: ["MutedUsers"],
  PostNews: NEWS,
  EditNews: NEWS,
  DeleteNews: NEWS,
  SetNotice: ["Viewer", "LeaguePage"],
  SetDisplayName: ["Viewer"],
  PushSubscribe: ["PushDevices", "Account"],
  PushUnsubscribe: ["PushDevices", "Account"],
  ClaimAchievement: ["SealedPacks", ...PROGRESS],
} satisfies Partial<Record<MutationName, Queries>>;
