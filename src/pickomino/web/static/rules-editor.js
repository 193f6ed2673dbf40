// Saves what the visitor sets in the form for the rules, on the home page and in the lobby.
// The form always shows either the saved rules, or edits that are saved before a game starts.

import { make } from "./elements.js";
import { asRefusal, retrying, showingRefusals } from "./notices.js";
import { makeRulesForm } from "./rules-form.js";
import { ruleBook } from "./rules.js";

/** @typedef {(rules: string) => Promise<unknown>} StoreRules */

/** @type {import("./rules-form.js").RulesForm} */
let form;
/** Says why the rules in the form cannot be played. */
const fault = make("p", { id: "rules-fault", role: "alert" });
let saved = "";
let hasUnsavedEdits = false;
/** @type {StoreRules} */
let storeRules = () => Promise.resolve();
/** @type {Promise<unknown>} */
let latestSave = Promise.resolve();

/**
 * Build the form for the rules, and make it save every edit. `startEditing` puts it on the page.
 * @param {import("./api").Options} offered
 */
export function prepareRulesEditor(offered) {
  form = makeRulesForm(offered);
  form.element.append(fault);
  form.element.oninput = () => (hasUnsavedEdits = true);
  form.element.onchange = () =>
    showingRefusals(async () => {
      try {
        await saveEdits();
      } catch (error) {
        // Rules that cannot be played are explained in the form, so they need no notice.
        if (asRefusal(error).reason !== "bad_value") throw error;
      }
    });
}

/**
 * Move the form for choosing rules into a container, and make it show these rules.
 * Unsaved edits are dropped.
 * @param {HTMLElement} container
 * @param {string} rules A rule set as text, such as "quick, steal=forced".
 * @param {StoreRules} store Is called with the rules after each edit that can be played.
 */
export function startEditing(container, rules, store) {
  container.append(form.element);
  saved = rules;
  storeRules = store;
  showSavedRules();
}

/** Return the text of the rules that were saved last. */
export const savedRules = () => saved;

/**
 * Record a rule set from the server as the saved one, and show it in the form for the rules.
 * If the form has unsaved edits, it keeps showing those.
 * @param {string} rules
 */
export function updateSavedRules(rules) {
  if (rules === saved) return;
  saved = rules;
  if (!hasUnsavedEdits) showSavedRules();
}

/**
 * Check and save any unsaved edits in the form for the rules, once earlier saves are done.
 * Throw a `Refusal` if the rules cannot be played or stored.
 */
export async function saveEdits() {
  if (!hasUnsavedEdits) return;
  const rules = form.read();
  // An earlier failure has been reported to its own caller.
  latestSave = latestSave.catch(() => {}).then(() => checkAndStore(rules));
  await latestSave;
}

/**
 * Have the server check a rule set, pass it to the `storeRules` callback, and record it as saved.
 * If that fails, throw the `Refusal`. Rules that cannot be played then stay in the form with the
 * reason, and after any other failure the form returns to the saved rules.
 * @param {string} rules The rule set as text, read from the form for the rules.
 */
async function checkAndStore(rules) {
  const isStillInForm = () => rules === form.read();
  try {
    const book = await ruleBook(rules);
    await storeRules(book.rules);
    saved = book.rules;
  } catch (error) {
    const { reason, message } = asRefusal(error);
    if (isStillInForm()) {
      // Rules that cannot be played stay in the form, since the next edit may mend them.
      if (reason === "bad_value") fault.textContent = message;
      else showSavedRules();
    }
    throw error;
  }
  if (!hasUnsavedEdits) {
    // An earlier save failed meanwhile, and put the form back to older rules.
    showSavedRules();
  } else if (isStillInForm()) {
    hasUnsavedEdits = false;
    fault.textContent = "";
  }
}

/** Reset the form for the rules to the rule set that was saved last, dropping any edits. */
async function showSavedRules() {
  const rules = saved;
  hasUnsavedEdits = false;
  form.element.disabled = true; // An edit made now would be overwritten in a moment.
  const book = await retrying(
    () => ruleBook(rules),
    fault,
    () => saved === rules,
  );
  if (!book) return;
  form.write(book);
  form.element.disabled = false;
}
