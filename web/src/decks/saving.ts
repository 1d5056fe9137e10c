// Saves a draft. If the deck has changed elsewhere, the user chooses what to keep.
import { computed, reactive, ref, shallowRef } from "vue";
import { useRouter } from "vue-router";
import { CreateDeckDocument, DeckDocument, type DeckFragment, UpdateDeckDocument } from "#graphql";
import { useAction } from "@/api/action";
import { fetchQuery } from "@/api/client";
import { useToasts } from "@/shell/toasts";
import { useTutorial } from "@/tutorial/store";
import type { DeckDraft } from "./draft";

export const LONGEST_NAME = 60;
const COPY_SUFFIX = " (copy)";

export function useDeckSaving(draft: DeckDraft, teamId: string, saved: DeckFragment | undefined) {
  const router = useRouter();
  const toasts = useToasts();
  const tutorial = useTutorial();
  const action = useAction();
  /** This is the version that the draft grew from. */
  let version = saved?.version;
  /** This is the draft as it was when it was last sent. A refusal holds only for that. */
  const sentAs = ref("");
  /** This is set while the user is asked what to keep. `newer` is missing if the deck has been deleted. */
  const conflict = shallowRef<{ newer?: DeckFragment }>();

  /** Saves the draft in place of the deck `over`, or else as a new deck. */
  async function send(over: { deckId: string; version?: number } | undefined, name = draft.name): Promise<void> {
    if (action.isBusy) return;
    const deck = { name, ...draft.contents };
    conflict.value = undefined;
    sentAs.value = draft.signature;
    const result = await (over
      ? action.run(UpdateDeckDocument, { input: { ...over, ...deck } })
      : action.run(CreateDeckDocument, { input: action.withIdempotencyKey({ teamId, ...deck }) }));
    if (result?.deck) return finish(result.deck);

    const isConflict = action.problems.some(({ code }) => code === "STALE_DECK" || code === "DECK_NOT_FOUND");
    if (over && isConflict) await showConflict(over.deckId);
  }

  async function finish(deck: DeckFragment): Promise<void> {
    if (deck.id === saved?.id) version = deck.version;
    // Edits that were made while it was on its way stay.
    if (draft.signature === sentAs.value) draft.load(deck);
    else draft.savedAs = sentAs.value;
    tutorial.completeOn("DECK_SAVED");
    toasts.show("The deck is saved.");
    await router.replace(`/decks/${deck.id}`);
  }

  async function showConflict(id: string): Promise<void> {
    const { data, error } = await fetchQuery(DeckDocument, { id });
    if (data && !error) conflict.value = { newer: data.deck ?? undefined };
  }

  function saveAsNew(): Promise<void> {
    const isTaken = draft.name === conflict.value?.newer?.name;
    const stem = [...draft.name].slice(0, LONGEST_NAME - COPY_SUFFIX.length).join("");
    return send(undefined, isTaken ? stem + COPY_SUFFIX : draft.name);
  }

  function discardFor(newer: DeckFragment): void {
    draft.load(newer);
    version = newer.version;
    conflict.value = undefined;
    action.clear();
  }

  return reactive({
    isBusy: computed(() => action.isBusy),
    refusals: computed(() => (sentAs.value === draft.signature ? action.problems : [])),
    conflict,
    save: () => send(saved && { deckId: saved.id, version }),
    /** Only the version that the user was shown is replaced. */
    replace: (newer: DeckFragment) => send({ deckId: newer.id, version: newer.version }),
    saveAsNew,
    discardFor,
  });
}
