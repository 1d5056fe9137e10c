// Uses the viewer's turn.
import { DraftPickDocument, type TemplateFragment } from "#graphql";
import { useAction } from "@/api/action";
import { useRoom } from "./room";

/** Gives the way to draft a player with the pick that is on the clock. */
export function usePicking() {
  const room = useRoom();
  const action = useAction();

  /** Says whether the pick was made. */
  async function pick(player: TemplateFragment): Promise<boolean> {
    if (!room.ownTurn) return false;
    const input = { draftId: room.draft.id, number: room.ownTurn.number, templateId: player.id };
    return !!(await action.run(DraftPickDocument, { input }));
  }

  return { action, pick };
}
