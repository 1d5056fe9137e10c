// Holds every pick of a draft: those that were loaded, and those that its events have brought since.
import { computed, reactive, shallowReactive, watchEffect } from "vue";
import { DraftBoardDocument, type DraftEventsSubscription, type TemplateFragment } from "#graphql";
import { usePages } from "@/api/queries";

export type DraftEvent = DraftEventsSubscription["draftEvents"];

/** After any other event that is not a pick, such as a trade or a pick taken back, the board is loaded again. */
const LEAVE_THE_BOARD_ALONE: DraftEvent["kind"][] = ["NOMINATED", "PAUSED", "RESUMED", "COMPLETED"];

/** A slot is one turn of the draft, used or not. */
export interface Slot {
  number: number;
  teamId: string;
  /** These two place the slot on the board. An auction's new lot has neither, and needs neither. */
  round?: number;
  originalTeamId?: string;
  player?: TemplateFragment | null;
  price?: number | null;
  isPassed: boolean;
}

export function useBoard(id: string) {
  const pages = usePages(
    DraftBoardDocument,
    () => ({ id }),
    (data) => data.draft?.picks,
  );
  watchEffect(() => {
    if (pages.hasMore && !pages.isBusy && !pages.error) pages.more();
  });

  /** These are laid over the pages, so it does not matter whether a page or an event comes first. */
  const announced = shallowReactive(new Map<number, Slot>());

  const slots = computed(() => {
    const byNumber = new Map<number, Slot>();
    for (const { number, round, team, originalTeam, template, price, outcome } of pages.items) {
      if (!number) continue;
      const place = { number, round, originalTeamId: originalTeam.id };
      byNumber.set(number, { ...place, teamId: team.id, player: template, price, isPassed: outcome === "PASSED" });
    }
    for (const [number, slot] of announced) byNumber.set(number, { ...byNumber.get(number), ...slot });
    return [...byNumber.values()].sort((one, other) => one.number - other.number);
  });
  const made = computed(() => slots.value.filter((slot): slot is Slot & { player: TemplateFragment } => !!slot.player));

  function apply({ kind, number, team, template, price }: DraftEvent): void {
    if ((kind === "PICKED" || kind === "PASSED") && number && team) {
      const isPassed = kind === "PASSED";
      announced.set(number, { number, teamId: team.id, player: isPassed ? null : template, price, isPassed });
      return;
    }
    if (kind === "TAKEN_BACK" && number) {
      for (const later of announced.keys()) {
        if (later >= number) announced.delete(later);
      }
    }
    if (!LEAVE_THE_BOARD_ALONE.includes(kind)) pages.reload();
  }

  return reactive({
    pages,
    slots,
    made,
    takenPlayerKeys: computed(() => new Set(made.value.map(({ player }) => player.playerKey))),
    apply,
  });
}

export type Board = ReturnType<typeof useBoard>;
