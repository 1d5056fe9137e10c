// An SMTP server that prints its port, then each letter as a line of JSON. Given a key and a certificate, it speaks TLS.
// It puts off the first letter to `busy@`, knows no `nobody@` or `unknown@`, and takes none from `stranger@` or `unowned@`.
import { readFileSync } from "node:fs";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

const refusal = (responseCode, text = "No") => Object.assign(new Error(text), { responseCode });
const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
let isBusy = true;

const server = new SMTPServer({
  ...(key && { secure: true, key, cert }),
  allowInsecureAuth: true,
  disabledCommands: ["STARTTLS"],
  disableReverseLookup: true,
  onAuth: ({ username, password }, _, done) => (password === "mail-secret" ? done(null, { user: username }) : done(refusal(535))),
  onMailFrom: ({ address }, _, done) => (address.startsWith("stranger@") ? done(refusal(550)) : done()),
  onRcptTo({ address }, { envelope }, done) {
    // Postfix refuses a sender only once it has a recipient.
    if (envelope.mailFrom.address.startsWith("unowned@")) return done(refusal(553, "5.7.1 Not owned by this user"));
    if (address.startsWith("nobody@")) return done(refusal(550));
    if (address.startsWith("unknown@")) return done(refusal(550, `5.1.1 <${address}>: User unknown`));
    if (!address.startsWith("busy@") || !isBusy) return done();
    isBusy = false;
    done(refusal(451));
  },
  async onData(stream, { envelope, hostNameAppearsAs: greeting }, done) {
    const letter = await PostalMime.parse(Buffer.concat(await stream.toArray()));
    const { from, subject, text, html } = letter;
    const to = envelope.rcptTo.map(({ address }) => address);
    const headers = Object.fromEntries(letter.headers.map(({ key, value }) => [key, value]));
    console.log(JSON.stringify({ from: from.address, to, subject, text, html, headers, greeting }));
    done();
  },
});
server.on("error", () => {});
server.listen(0, "127.0.0.1", () => console.log(server.server.address().port));
