/** Finds modules that import one another, whether by `import`, `export … from` or `import()`. */
import fs from "node:fs";
import path from "node:path";

import { parsers } from "prettier/plugins/acorn";

/** The paths that a syntax tree imports. Only the nodes that import have a `source`. */
function importsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  if (node.source?.type === "Literal") return [node.source.value];
  return Object.values(node).flatMap(importsIn);
}

function importedFiles(file) {
  const tree = parsers.acorn.parse(fs.readFileSync(file, "utf8"), { filepath: file });
  return importsIn(tree).map((name) => path.join(path.dirname(file), name));
}

/** A chain of imports among `files` that ends where it began, or undefined. */
export function importCircle(files) {
  const unvisited = new Set(files);
  function visit(file, importers) {
    if (importers.includes(file)) return [...importers.slice(importers.indexOf(file)), file];
    if (!unvisited.delete(file)) return undefined;
    return importedFiles(file)
      .map((imported) => visit(imported, [...importers, file]))
      .find(Boolean);
  }
  return files.map((file) => visit(file, [])).find(Boolean);
}
