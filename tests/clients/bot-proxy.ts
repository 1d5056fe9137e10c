// Stands between the bot and the server, so that a test can hold an answer back, change a turn, or cut the line.
import { EventEmitter, on, once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";

export async function startProxy(serverUrl) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  const emitter = new EventEmitter();
  const answers = on(emitter, "answer");
  const proxy = {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Changes the options of each decision on its way to the bot. */
    editOptions: (options) => options,
    /** Waits for the bot's next `gameDecide`, which reaches the server only by its `release`. */
    nextAnswer: async () => (await answers.next()).value[0],
    cut: () => listener.clients.forEach((bot) => bot.terminate()),
    close: () => listener.close(),
  };

  listener.on("connection", (bot) => {
    const server = new WebSocket(serverUrl, bot.protocol);
    const opened = once(server, "open");
    bot.on("message", async (data) => {
      await opened;
      const input = JSON.parse(data).payload?.variables?.input;
      const release = () => server.send(String(data));
      if (input?.decisionId) emitter.emit("answer", { input, release });
      else release();
    });
    server.on("message", (data) => {
      const message = JSON.parse(data);
      const decision = message.payload?.data?.turnsWaiting?.decision;
      if (decision) decision.options = proxy.editOptions(decision.options);
      bot.send(JSON.stringify(message));
    });
    bot.on("close", () => server.close());
    server.on("close", (code) => bot.close(code >= 4000 ? code : undefined));
  });
  return proxy;
}
