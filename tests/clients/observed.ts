// Lets a test read an observable one value at a time.
import { EventEmitter, on } from "node:events";

export const COMPLETE = Symbol("complete");

/** Subscribes, and gives a function that waits for the next value. That gives `COMPLETE` at the end, and throws an error. */
export function observed(subscribe) {
  const emitter = new EventEmitter();
  const values = on(emitter, "next");
  subscribe({
    next: (value) => emitter.emit("next", value),
    error: (error) => emitter.emit("error", error),
    complete: () => emitter.emit("next", COMPLETE),
  });
  return async () => (await values.next()).value[0];
}
