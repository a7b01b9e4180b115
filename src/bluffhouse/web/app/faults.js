/** How a form shows a refusal: at the field that caused it, if there is one. */
import { html, useLayoutEffect, useRef, useState } from "../kit/index.js";
import { useContext } from "../vendor/hooks.js";
import { createContext } from "../vendor/preact.js";
import { Refusal, reasonFor } from "./api.js";

/** @typedef {{error: unknown, place: string | null}} Fault `place` names the field at fault */

const PROBLEM_ID = "field-problem";

export const FormContext = createContext({
  fault: /** @type {Fault | null} */ (null),
  /** Do something with the form's values, and show why if it fails. */
  attempt: /** @type {(action: () => Promise<unknown>) => Promise<void>} */ (async () => {}),
});

/** @param {{error: unknown, id?: string}} props */
export const Problem = ({ error, id }) =>
  error ? html`<p id=${id} class="problem" role="alert">${reasonFor(error)}</p>` : null;

/**
 * The attributes of the field that has this place in its form.
 * @param {string | undefined} place
 * @param {string | null} [helpId]
 */
export function useField(place, helpId) {
  const { fault } = useContext(FormContext);
  const atFault = place !== undefined && fault?.place === place;
  return {
    "data-place": place,
    "aria-invalid": atFault || undefined,
    "aria-describedby": atFault ? PROBLEM_ID : helpId || undefined,
  };
}

/** @type {(form: Element | null | undefined, place: string | null) => HTMLElement | null} */
const fieldAt = (form, place) =>
  form && place ? form.querySelector(`[data-place="${CSS.escape(place)}"]`) : null;

/** Unfold and scroll to the refusal on show, and put the cursor in its field. @param {string} place */
function reveal(place) {
  const problem = document.getElementById(PROBLEM_ID);
  const form = problem?.closest("form");
  for (const fold of form?.querySelectorAll("details") ?? []) {
    if (fold.contains(problem)) fold.open = true;
  }
  const field = fieldAt(form, place);
  (field?.querySelector("input") ?? field)?.focus({ preventScroll: true });
  problem?.scrollIntoView({ block: "center" });
}

/**
 * The refusal, if it is about one of these places.
 * @param {{places: (string | undefined)[]}} props
 */
export function FieldProblem({ places }) {
  const { fault } = useContext(FormContext);
  const own = fault?.place && places.includes(fault.place) ? fault : null;
  useLayoutEffect(() => {
    if (own?.place) reveal(own.place);
  }, [own]);
  return html`<${Problem} id=${PROBLEM_ID} error=${own?.error} />`;
}

/** @param {unknown} error */
function placeOf(error) {
  if (!(error instanceof Refusal)) return null;
  return error.place ?? (error.reason.key.startsWith("core.name.") ? "name" : null);
}

/** A form's state: it does one thing at a time, and keeps the refusal until it is edited. */
export function useForm() {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState(/** @type {Fault | null} */ (null));

  /** @param {() => Promise<unknown>} action */
  async function attempt(action) {
    if (busy) return;
    setBusy(true);
    setFault(null);
    try {
      await action();
    } catch (error) {
      setFault({ error, place: fieldAt(form.current, placeOf(error)) ? placeOf(error) : null });
    }
    setBusy(false);
  }
  return { form, busy, fault, attempt, clear: () => setFault(null) };
}
