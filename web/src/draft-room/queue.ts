// Holds a team's private queue, and saves each change of it.
import { type Ref, computed, reactive, shallowRef } from "vue";
import { DraftQueueSetDocument, type TemplateFragment } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { hasId, toggled } from "@/lists";

/** `saved` is the queue as the server has it, without the players who have been taken. */
export function useQueue(teamId: string | undefined, saved: Readonly<Ref<TemplateFragment[]>>) {
  const action = useAction();
  /** A change shows at once, and those made while one is being saved are sent after it. */
  const unsaved = shallowRef<TemplateFragment[]>();
  const players = computed(() => unsaved.value ?? saved.value);

  async function replace(wanted: TemplateFragment[]): Promise<void> {
    const isSaving = !!unsaved.value;
    unsaved.value = wanted;
    if (isSaving || !teamId) return;
    let sent;
    while (sent !== unsaved.value) {
      sent = unsaved.value;
      await action.run(DraftQueueSetDocument, { input: { teamId, templateIds: sent.map(({ id }) => id) } });
      await untilFresh();
    }
    unsaved.value = undefined;
  }

  return reactive({
    action,
    players,
    replace,
    has: (player: TemplateFragment) => hasId(players.value, player.id),
    toggle: (player: TemplateFragment) => replace(toggled(players.value, player)),
  });
}
