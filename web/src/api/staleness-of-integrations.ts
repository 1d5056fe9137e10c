// The queries that go stale when an API token, a webhook or a league's Discord set-up changes.
import type { MutationName } from "./operations";
import type { Queries } from "./query-groups";

/** A bot's token also marks its team. */
const TOKENS: Queries = ["ApiTokens", "Team", "LeagueTeams", "LobbyTeam"];
const WEBHOOKS: Queries = ["Webhooks", "WebhookDeliveries"];

export const STALE_AFTER_INTEGRATING = {
  CreateApiToken: TOKENS,
  RevokeApiToken: TOKENS,
  CreateWebhook: WEBHOOKS,
  UpdateWebhook: WEBHOOKS,
  DeleteWebhook: WEBHOOKS,
  PingWebhook: WEBHOOKS,
  ResendWebhook: WEBHOOKS,
  DisconnectDiscord: ["LeagueDiscord"],
  SetChannelWebhook: ["LeagueDiscord", "Account"],
} satisfies Partial<Record<MutationName, Queries>>;
