/**
 * Type-checks the client, including the props that `html` templates give to components, and
 * refuses import circles.
 *
 * `tsc` cannot see into a template, so it runs on a copy of the client in which each
 * `<${Card} suit=${x} />` has become the call `Card({suit: x})`. Paths and line numbers are kept.
 *
 * Usage: node scripts/check-client.js [FOLDER]   where FOLDER, by default ".", holds `src`.
 */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

import htm from "htm";
import { parsers } from "prettier/plugins/acorn";

import { importCircle } from "./import-circle.js";

const PROJECT = fileURLToPath(new URL("..", import.meta.url));
const CLIENT_FILE = /(^|[\\/])web[\\/].*\.(js|ts)$/;
const DECLARATIONS = `
declare function __markup(...parts: unknown[]): import("preact").VNode;
declare function __component(tag: string): (props: object) => unknown;
declare function __component(plain: () => unknown): (props: Record<string, never>) => unknown;
declare function __component<C>(component: C): C;`;

// htm parses a template with a numbered marker in place of each `${…}`.
const marker = (number) => `\0${number}\0`;
const parseMarkup = htm.bind((tag, props, ...children) => ({ tag, props: props ?? {}, children }));

/** The outermost `html` templates in a syntax tree, in source order. */
function templatesIn(node) {
  if (node?.type === "TaggedTemplateExpression" && node.tag.name === "html") return [node];
  if (typeof node !== "object" || node === null) return [];
  const found = Object.values(node).flatMap(templatesIn);
  return found.sort((one, other) => one.range[0] - other.range[0]);
}

/** `source` between two offsets, with the templates under `node` turned into calls. */
function compile(source, node, from, to) {
  let code = "";
  for (const template of templatesIn(node)) {
    code += source.slice(from, template.range[0]) + compileTemplate(source, template);
    from = template.range[1];
  }
  return code + source.slice(from, to);
}

function compileTemplate(source, { quasi: { quasis, expressions }, range: [start, end] }) {
  let at = start;

  /** Move on to an offset, and give the line breaks that were passed. */
  function skipTo(offset) {
    const breaks = source.slice(at, offset).replace(/[^\n]/g, "");
    at = Math.max(at, offset);
    return breaks;
  }
  const startOf = (number) => quasis[number].range[1] + "${".length;
  function expression(number) {
    const [from, to] = [startOf(number), quasis[number + 1].range[0] - "}".length];
    const breaks = skipTo(from);
    at = to;
    return `${breaks}(${compile(source, expressions[number], from, to)})`;
  }
  function value(parsed) {
    if (parsed.tag) return element(parsed);
    if (typeof parsed !== "string") return String(parsed);
    const parts = parsed.split("\0").filter(Boolean);
    const numbers = [...parsed.matchAll(/\0(\d+)\0/g)].map((match) => Number(match[1]));
    if (!numbers.length) return JSON.stringify(parsed);
    return parts.length === 1 ? expression(numbers[0]) : `[${numbers.map(expression)}].join()`;
  }
  function prop([name, parsed]) {
    if (name.startsWith("...")) return `...${value(parsed)}`;
    // Preact keeps `key` for itself.
    if (name === "key") return `...(__markup(${value(parsed)}), {})`;
    return `${skipTo(source.indexOf(name, at))}${JSON.stringify(name)}: ${value(parsed)}`;
  }
  function element({ tag, props, children }) {
    const component = /^\0(\d+)\0$/.exec(tag);
    if (!component) return `__markup(${[...Object.values(props), ...children].map(value)})`;
    const callee = `${skipTo(startOf(Number(component[1])))}__component(${value(tag)})`;
    const fields = Object.entries(props).map(prop);
    if (children.length === 1) fields.push(`children: ${value(children[0])}`);
    if (children.length > 1) fields.push(`children: [${children.map(value)}]`);
    return `__markup(${callee}({${fields}}))`;
  }

  const strings = quasis.map((quasi) => quasi.value.cooked);
  const markers = expressions.map((_, number) =>
    strings[number].endsWith(" ...") ? { [`...${number}`]: marker(number) } : marker(number),
  );
  const roots = [parseMarkup(strings, ...markers) ?? []].flat();
  return `__markup(html, ${roots.map(value)}${skipTo(end)})`;
}

function compileFile(file) {
  const source = fs.readFileSync(file, "utf8");
  if (!file.endsWith(".js") || !source.includes("html`")) return source;
  try {
    return compile(source, parsers.acorn.parse(source, { filepath: file }), 0, source.length);
  } catch (error) {
    throw new Error(`${file}: ${error.message}`);
  }
}

process.chdir(process.argv[2] ?? ".");
const files = fs
  .readdirSync("src", { recursive: true })
  .filter((name) => CLIENT_FILE.test(name))
  .map((name) => path.join("src", name));
const copy = fs.mkdtempSync(path.join(os.tmpdir(), "bluffhouse-client-"));
try {
  for (const file of files) {
    fs.mkdirSync(path.join(copy, path.dirname(file)), { recursive: true });
    fs.writeFileSync(path.join(copy, file), compileFile(file));
  }
  fs.writeFileSync(path.join(copy, "src/bluffhouse/web/markup.d.ts"), DECLARATIONS);
  fs.copyFileSync(path.join(PROJECT, "tsconfig.json"), path.join(copy, "tsconfig.json"));
  fs.symlinkSync(path.join(PROJECT, "node_modules"), path.join(copy, "node_modules"), "junction");
  const tsc = path.join(PROJECT, "node_modules/typescript/bin/tsc");
  const options = { cwd: copy, stdio: "inherit" };
  process.exitCode = spawnSync(process.execPath, [tsc, "--pretty", "false"], options).status ?? 1;
} finally {
  fs.rmSync(copy, { recursive: true });
}

const circle = importCircle(files.filter((file) => file.endsWith(".js")));
if (circle) {
  console.log(`Import circle: ${circle.join(" → ")}`);
  process.exitCode = 1;
}
