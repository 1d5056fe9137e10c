// Keeps what was typed or picked in a form and has not been sent, so that it outlives its page and a reload.
import { useSessionStorage } from "@vueuse/core";
import { isRef, unref, watch } from "vue";
import { userId } from "./api/tokens";

const MOST_DRAFTS = 20;

interface Draft {
  userId?: string;
  name: string;
  /** The values are stored as JSON. */
  values: string;
}

const drafts = useSessionStorage<Draft[]>("dugout.drafts", [], { flush: "sync", listenToStorageChanges: false });

// Whoever uses this tab next must not find the drafts. A session that ended by itself keeps them for its user's return.
watch(userId, (id) => {
  if (id) drafts.value = drafts.value.filter((draft) => draft.userId === id);
});

/**
 * Fills `fields`, which are refs or reactive objects of plain data, with what they last held under `name`, and saves
 * each change. Call it straight after making them, and call `discardDraft` once the form has been accepted.
 */
export function keepDraft(name: string, fields: Record<string, object>): void {
  const read = () =>
    JSON.stringify(Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, unref(field)])));
  const untouched = read();
  const kept = drafts.value.find((draft) => draft.name === name && draft.userId === userId.value);
  if (kept) fill(fields, JSON.parse(kept.values));

  watch(read, (values) => {
    if (values === untouched) discardDraft(name);
    else store(name, values);
  });
}

/** Sets what a form's fields will hold when it next opens. */
export function startDraft(name: string, values: Record<string, unknown>): void {
  store(name, JSON.stringify(values));
}

function store(name: string, values: string): void {
  discardDraft(name);
  drafts.value = [...drafts.value, { userId: userId.value, name, values }].slice(-MOST_DRAFTS);
}

export function discardDraft(name: string): void {
  drafts.value = drafts.value.filter((draft) => draft.name !== name);
}

function fill(fields: Record<string, object>, values: Record<string, unknown>): void {
  for (const [key, field] of Object.entries(fields)) {
    if (isRef(field)) field.value = values[key];
    else Object.assign(field, values[key]);
  }
}
