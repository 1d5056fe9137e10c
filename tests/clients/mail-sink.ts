// An SMTP server that prints its port, then each letter as a line of JSON.
// It puts off the first letter to `busy@`, and knows no `nobody@`.
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

const refusal = (responseCode) => Object.assign(new Error("No"), { responseCode });
let isBusy = true;

const server = new SMTPServer({
  allowInsecureAuth: true,
  disabledCommands: ["STARTTLS"],
  disableReverseLookup: true,
  onAuth: ({ username, password }, _, done) => (password === "mail-secret" ? done(null, { user: username }) : done(refusal(535))),
  onRcptTo({ address }, _, done) {
    if (address.startsWith("nobody@")) return done(refusal(550));
    if (!address.startsWith("busy@") || !isBusy) return done();
    isBusy = false;
    done(refusal(451));
  },
  async onData(stream, { envelope }, done) {
    const { from, subject, text, html } = await PostalMime.parse(Buffer.concat(await stream.toArray()));
    console.log(JSON.stringify({ from: from.address, to: envelope.rcptTo.map((to) => to.address), subject, text, html }));
    done();
  },
});
server.on("error", () => {});
server.listen(0, "127.0.0.1", () => console.log(server.server.address().port));
