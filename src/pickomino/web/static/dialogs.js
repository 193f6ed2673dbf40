// Dialogs that cover the page. Unlike the browser's own `confirm`, they let the page go on
// answering the server while they are open.

import { make } from "./elements.js";
import { say } from "./language.js";

/** @typedef {import("./elements.js").Child} Child */

/**
 * Return a closed dialog with a heading. Its × button, Escape and a click beside it all close it.
 * @param {Record<string, string>} attributes
 * @param {string} heading
 * @param {Child[]} content
 */
export function makeDialog(attributes, heading, ...content) {
  const dialog = /** @type {HTMLDialogElement} */ (
    make("dialog", { ...attributes, "aria-label": heading })
  );
  const closeAttributes = {
    class: "close",
    "aria-label": say("dismiss"),
    click: () => dialog.close(),
  };
  dialog.append(
    make(
      "div",
      { class: "dialog-heading" },
      make("h2", {}, heading),
      make("button", closeAttributes, "×"),
    ),
    make("div", { class: "dialog-content" }, ...content),
  );
  // The two parts fill the dialog, so only a click on the backdrop has the dialog as its target.
  dialog.onclick = ({ target, detail }) => {
    const isSecondClick = detail > 1; // Its first half may be the click that opened the dialog.
    if (target === dialog && !isSecondClick) dialog.close();
  };
  return dialog;
}

/**
 * Ask the visitor to confirm something, and return whether they did. Cancel has the focus.
 * @param {string} action The heading, and the label of the button that confirms.
 * @param {Child[]} explanation
 * @returns {Promise<boolean>}
 */
export function askToConfirm(action, ...explanation) {
  const yes = make("button", { class: "danger", click: () => dialog.close("yes") }, action);
  const no = make("button", { autofocus: "", click: () => dialog.close() }, say("cancel"));
  // Cancel is on the right, near “Give up the turn”, so that a second slip there does no harm.
  const answers = make("div", { class: "row answers" }, yes, no);
  const dialog = makeDialog({ id: "confirmation" }, action, ...explanation, answers);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** Close any open confirmation as if the visitor had cancelled it. */
export function cancelConfirmation() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.id === "confirmation") dialog.close();
  }
}
