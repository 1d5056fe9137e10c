// boardgame.io sends a new state and then stores it. This store holds the state back until it is committed.

import { PostgresStore } from "bgio-postgres";
import type { LogEntry, State } from "boardgame.io";
import type { SocketIO } from "boardgame.io/server";

type PubSub = NonNullable<NonNullable<ConstructorParameters<typeof SocketIO>[0]>["pubSub"]>;
type Message = Parameters<PubSub["publish"]>[1];

/** It is also the transport's `pubSub`, through which every state is sent. */
export class CommitFirstStore extends PostgresStore implements PubSub {
  private readonly subscribers = new Map<string, (message: Message) => void>();
  /** A match has at most one unsent state, since boardgame.io takes its moves one at a time. */
  private readonly sendByMatch = new Map<string, () => void>();

  subscribe(channel: string, subscriber: (message: Message) => void) {
    this.subscribers.set(channel, subscriber);
  }

  unsubscribeAll(channel: string) {
    this.subscribers.delete(channel);
  }

  publish(channel: string, message: Message) {
    const send = () => this.subscribers.get(channel)?.(message);
    if (message.type === "update") {
      this.sendByMatch.set(message.args[0], send);
    } else {
      send();
    }
  }

  override async setState(matchId: string, state: State, newEntries?: LogEntry[]) {
    await super.setState(matchId, state, newEntries);
    this.sendByMatch.get(matchId)?.();
    this.sendByMatch.delete(matchId);
  }
}
