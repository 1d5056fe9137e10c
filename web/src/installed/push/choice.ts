// Remembers who has turned push on for this device.
import { StorageSerializers, useStorage } from "@vueuse/core";

interface PushChoice {
  userId: string;
  /** This is what the server was last told. There is none while the user is signed out. */
  subscription?: { id: string; endpoint: string };
}

export const pushChoice = useStorage<PushChoice | null>("dugout.push", null, undefined, {
  serializer: StorageSerializers.object,
  shallow: true,
  flush: "sync",
});
