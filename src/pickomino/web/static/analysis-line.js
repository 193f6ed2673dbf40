// The form in which the analysis board's position is copied or pasted as one line.

import { $, inputById } from "./elements.js";
import { say } from "./language.js";
import { asRefusal, notify, oneAtATime } from "./notices.js";

/**
 * Attach the handlers of the form in which a position is copied or pasted as one line of text.
 * A line that is refused stays in its field, with the reason below it.
 * @param {(line: string) => Promise<void>} openLine Puts a line on the board, or throws a `Refusal`.
 */
export function prepareLineForm(openLine) {
  const field = inputById("line");
  $("line-form").onsubmit = oneAtATime(async () => {
    try {
      await openLine(field.value.trim());
    } catch (error) {
      $("line-fault").textContent = asRefusal(error).message;
    }
  });
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    $("open-line").click();
  };
  // With the whole line selected, pasting replaces it.
  field.onfocus = () => field.select();
  $("copy-line").onclick = () => copy(field.value, say("line_copied"));
  $("copy-link").onclick = () => copy(location.href, say("copied"));
}

/**
 * Copy a text to the clipboard and, if that works, show `confirmation` as a floating notice.
 * @param {string} text
 * @param {string} confirmation
 */
function copy(text, confirmation) {
  // `navigator.clipboard` exists only under HTTPS and on localhost, and not on a home network.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  inputById("line").select(); // Safari copies only while something is selected.
  addEventListener("copy", fill);
  if (document.execCommand("copy")) notify(confirmation);
  removeEventListener("copy", fill);
  inputById("line").blur();
}
