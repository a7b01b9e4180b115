/**
 * Keeps changing text up to date while the browser translates the page.
 *
 * A translator swaps each text node for its own nodes. Preact would go on writing to the node that
 * was swapped out, and the page would freeze. So that node is put back, empty, where Preact can
 * still change, move or remove it. When Preact next touches the element, the translation is taken
 * out and the original text restored, which the translator then sees as new.
 */
import { options } from "../vendor/preact.js";

/**
 * For each translated element: the text that our emptied nodes stand for, and the translator's nodes.
 * @type {WeakMap<Node, {texts: Map<Text, string>, added: Set<Node>}>}
 */
const translated = new WeakMap();

/** @param {Node} element */
function restore(element) {
  const state = translated.get(element);
  if (!state) return;
  translated.delete(element);
  for (const node of state.added) if (node.parentNode === element) element.removeChild(node);
  for (const [node, text] of state.texts) {
    node.data = text;
    if (node.parentNode === element) element.insertBefore(node, node.nextSibling);
  }
}

/**
 * An element's children as they were before some changes.
 * @type {(element: Node, changes: MutationRecord[]) => Node[]}
 */
function childrenBefore(element, changes) {
  let nodes = /** @type {Node[]} */ ([...element.childNodes]);
  for (const { addedNodes, removedNodes, previousSibling } of [...changes].reverse()) {
    nodes = nodes.filter((node) => ![...addedNodes].includes(node));
    nodes.splice(previousSibling ? nodes.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  return nodes;
}

/** @type {(element: Node, changes: MutationRecord[]) => void} */
function adoptTranslation(element, changes) {
  const before = childrenBefore(element, changes);
  const state = translated.get(element) ?? { texts: new Map(), added: new Set() };
  /** @param {Node} node */
  const isGone = (node) => node.parentNode !== element;
  const swapped = before.filter(
    (node) => node instanceof Text && node.data && isGone(node) && !state.added.has(node),
  );
  if (!swapped.length && !translated.has(element)) return;

  for (const node of element.childNodes) if (!before.includes(node)) state.added.add(node);
  for (const node of /** @type {Text[]} */ (swapped)) {
    state.texts.set(node, node.data);
    node.data = "";
    const next = before.slice(before.indexOf(node)).find((other) => !isGone(other));
    element.insertBefore(node, next ?? null);
  }
  translated.set(element, state);
  // "Show original" takes the translation away again.
  if ([...state.added].every(isGone)) restore(element);
}

/** @param {MutationRecord[]} records of changes that Preact did not make */
function afterOthers(records) {
  /** @type {Map<Node, MutationRecord[]>} */
  const byElement = new Map();
  for (const record of records.filter(({ type }) => type === "childList")) {
    byElement.set(record.target, [...(byElement.get(record.target) ?? []), record]);
  }
  for (const [element, changes] of byElement) adoptTranslation(element, changes);
}

/** @param {MutationRecord[]} records */
function afterPreact(records) {
  const elements = new Set();
  for (const { type, target } of records) {
    const element = type === "childList" ? target : target.parentNode;
    elements.add(element);
    if (element && target instanceof Text) translated.get(element)?.texts.set(target, target.data);
  }
  elements.forEach(restore);
}

/** @param {HTMLElement} root */
export function surviveTranslation(root) {
  const observer = new MutationObserver((records) => {
    afterOthers(records);
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      afterOthers(observer.takeRecords());
      observer.takeRecords();
      render();
      afterPreact(observer.takeRecords());
      observer.takeRecords();
    });
}
