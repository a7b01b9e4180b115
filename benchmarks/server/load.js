// node load.js KIND URL TABLES: opens the tables, then answers each line `{moves, rate}` on
// standard input by playing that many moves, flat out or at `rate` a second. With `scatter`, each
// comes at a random moment within its table's interval, as people's do.
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const kinds = require("./tables.js");

async function play(tables, { moves, rate, scatter }) {
  const delays = [];
  const start = performance.now();
  async function keepPlaying(table, index) {
    for (let number = index; number < moves; number += tables.length) {
      await table.prepare();
      const place = scatter ? number - index + Math.random() * tables.length : number;
      if (rate) await sleep(Math.max(0, start + (place * 1000) / rate - performance.now()));
      const sent = performance.now();
      await table.move();
      delays.push(performance.now() - sent);
    }
  }
  await Promise.all(tables.map(keepPlaying));
  delays.sort((a, b) => a - b);
  const share = (part) => delays[Math.floor(delays.length * part)];
  const seconds = (performance.now() - start) / 1000;
  return { seconds, median: share(0.5), p99: share(0.99), delays };
}

async function main([kind, server, count]) {
  const tables = Array.from({ length: Number(count) }, () => new kinds[kind]());
  for (let first = 0; first < tables.length; first += 25) {
    await Promise.all(tables.slice(first, first + 25).map((table) => table.open(server)));
  }
  console.log("{}");
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await play(tables, JSON.parse(line))));
  }
  process.exit(0);
}

main(process.argv.slice(2));
