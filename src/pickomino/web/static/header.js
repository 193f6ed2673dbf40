// Sets up what every page has: its language, “How to play” and the floating notice.

import { ignoreDoubleClicks } from "./clicks.js";
import { $ } from "./elements.js";
import { prepareHowToPlay } from "./how-to-play.js";
import { translatePage } from "./language.js";
import { notify } from "./notices.js";

/**
 * Translate the page, add “How to play” to its header, and guard its buttons against double clicks.
 * The page's HTML needs the `<header>` and the `#notices` of index.html.
 */
export function preparePage() {
  translatePage();
  prepareHowToPlay();
  ignoreDoubleClicks();
  // A pinned banner stands right below the header, whose height depends on the screen.
  const header = /** @type {HTMLElement} */ (document.querySelector("header"));
  new ResizeObserver(() => {
    document.body.style.setProperty("--header-height", `${header.offsetHeight}px`);
  }).observe(header);
  $("dismiss").onclick = () => notify();
}
