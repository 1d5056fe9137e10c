// Gathers what only a signed-in user needs into one download.
export { keepBadge } from "./badge";
export { keepPushSubscription } from "./push/upkeep";
