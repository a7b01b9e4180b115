// node phones.js URL FILE: a club's evening, by the requests that its pages make. FILE has the
// `club`, its `key` and the phones' `tokens`. Each line on standard input, `{deals, think}`, plays
// that many deals with `think` milliseconds to a move, and is answered with what the phones saw.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const POLL_MS = 2000;
const VENUE = { "X-Forwarded-For": "192.0.2.1" };

const [server, file] = process.argv.slice(2);
const { club, key, tokens } = JSON.parse(readFileSync(file));
const seen = { refused: 0, largest: 0, moves: 0 };

async function ask(path, token, body) {
  const response = await fetch(`${server}/api/clubs/${club}${path}`, {
    method: body ? "POST" : "GET",
    headers: { ...VENUE, Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  seen.largest = Math.max(seen.largest, Buffer.byteLength(text));
  if (response.ok) return JSON.parse(text);
  seen.refused++;
  return null;
}

function play(table, token, think) {
  const url = `${server.replace("http", "ws")}/api/tables/${table}/live`;
  const socket = new WebSocket(url, { headers: VENUE });
  const send = (message) => socket.send(JSON.stringify(message));
  let moved = null;
  socket.on("open", () => send({ token, since: 0, pieces: true, partial: true }));
  socket.on("message", async (data) => {
    const { type, finished, legal, turn } = JSON.parse(data);
    seen.largest = Math.max(seen.largest, data.length);
    if (type === "error") seen.refused++;
    if (finished) socket.close();
    if (!legal?.length || turn === moved) return;
    moved = turn;
    await sleep(think * 2 * Math.random());
    seen.moves++;
    send({ turn, move: legal.includes("challenge") && Math.random() < 0.4 ? "challenge" : legal[0] });
  });
}

/** A phone that is not at a table keeps the season's standings and games open, which costs most. */
async function phone(token, think, evening) {
  let known = {};
  let shown, table;
  await sleep(POLL_MS * Math.random());
  while (!evening.over) {
    const view = (await ask(`?stamp=${known.stamp ?? ""}`, token)) ?? known;
    if (view.roster !== known.roster) await ask("/members", token);
    known = view;
    const own = view.tables?.find(({ members }) => members.includes(view.you))?.id;
    if (own && own !== table) play((table = own), token, think);
    if (!own && shown !== view.edition) {
      shown = view.edition;
      await Promise.all([ask("/standings?of=season", token), ask("/games?of=season", token)]);
    }
    await sleep(POLL_MS);
  }
}

async function hold({ deals, think }) {
  const evening = { over: false };
  const phones = tokens.map((token) => phone(token, think, evening));
  for (let deal = 0; deal < deals; deal++) {
    await sleep(2 * POLL_MS);
    await ask("/deal", key, { game: "liars-dice", order: "standing" });
    while ((await ask("", key))?.tables.length !== 0) await sleep(POLL_MS);
  }
  await sleep(2 * POLL_MS);
  evening.over = true;
  await Promise.all(phones);
}

async function main() {
  console.log("{}");
  for await (const line of createInterface({ input: process.stdin })) {
    await hold(JSON.parse(line));
    console.log(JSON.stringify(seen));
  }
  process.exit(0);
}

main();
