// Runs a board's tips without a browser: node tips.mjs CLIENT. With no input it prints the guided
// game's table; given {messages, positions}, the tips that are due in each position.
import { readFileSync } from "node:fs";

Object.assign(globalThis, {
  addEventListener() {},
  matchMedia: () => ({ matches: false }),
  innerWidth: 0,
  innerHeight: 0,
});
console.error = (message) => {
  throw new Error(message);
};

const address = process.argv[2];
const { default: client } = await import(address);
const { catalogue } = await import(new URL("../../../web/kit/words.js", address));
const input = readFileSync(0, "utf8");
if (input) {
  const { messages, positions } = JSON.parse(input);
  catalogue.set({ language: "en", messages: new Map(Object.entries(messages)) });
  console.log(JSON.stringify(positions.map(client.tips)));
} else {
  console.log(JSON.stringify(client.guided));
}
