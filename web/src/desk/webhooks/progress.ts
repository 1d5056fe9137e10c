// Says how a webhook's deliveries are getting on.
import type { WebhookFragment } from "#graphql";
import { formatNumber, timeAgo } from "@/format";

/** Nothing announces a delivery, so the screens ask this often while one is on its way. */
export const DELIVERY_POLL_SECONDS = 2;

export const isSending = (webhook: WebhookFragment): boolean => !webhook.isPaused && webhook.waiting.totalCount > 0;

export const undeliveredCount = ({ waiting, givenUp }: WebhookFragment): number =>
  waiting.totalCount + givenUp.totalCount;

export function describeProgress(webhook: WebhookFragment): string {
  const { waiting, givenUp } = webhook;
  const [latest] = webhook.latest.nodes;
  if (!latest) return "It has had no event in the last 30 days.";
  if (!undeliveredCount(webhook)) return `Every event has arrived. The latest was ${timeAgo(latest.createdAt)}.`;
  const parts = [
    waiting.totalCount && `${formatNumber(waiting.totalCount)} waiting`,
    givenUp.totalCount && `${formatNumber(givenUp.totalCount)} given up`,
  ];
  return `Not arrived: ${parts.filter(Boolean).join(", ")}.`;
}
