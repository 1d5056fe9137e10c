// Holds a team's secret claims, and saves each change of them.
import { computed, reactive } from "vue";
import { ClaimsDocument, ClaimsSetDocument, type PlayerClaimInput, type TemplateFragment } from "#graphql";
import type { Action } from "@/api/action";
import { untilFresh } from "@/api/client";
import { useLoad } from "@/api/queries";

/** Loads nothing if there is no `teamId`. */
export function useClaims(teamId: string | undefined) {
  const load = useLoad(ClaimsDocument, () => (teamId ? { teamId } : undefined));
  const list = computed(
    () =>
      load.data?.team?.claims?.map(({ template, drop }) => ({
        // A team may claim one player twice, each time with another to drop.
        id: `${template.id} ${drop?.id}`,
        templateId: template.id,
        dropCardId: drop?.id,
        template,
        drop,
      })) ?? [],
  );

  /** Says whether the claims were saved. The server takes the whole list, so none is sent before it has loaded. */
  async function replace(action: Action, wanted: PlayerClaimInput[]): Promise<boolean> {
    if (!teamId || !load.isLoaded) return false;
    const claims = wanted.map(({ templateId, dropCardId }) => ({ templateId, dropCardId }));
    const result = await action.run(ClaimsSetDocument, { input: { teamId, claims } });
    await untilFresh();
    return !!result;
  }

  function add(action: Action, claim: PlayerClaimInput): Promise<boolean> {
    const isSame = (other: PlayerClaimInput) =>
      other.templateId === claim.templateId && other.dropCardId === claim.dropCardId;
    return replace(action, list.value.some(isSame) ? list.value : [...list.value, claim]);
  }

  return reactive({
    load,
    list,
    replace,
    add,
    isFor: ({ playerKey }: TemplateFragment) => list.value.some(({ template }) => template.playerKey === playerKey),
  });
}

export type Claims = ReturnType<typeof useClaims>;
