// Chooses the screen: the start, a table's lobby or game, or a replay.

import { prepareEditor } from "./editor.js";
import { followEvening, hideEvening } from "./evening.js";
import { prepareHome } from "./home.js";
import {
  $,
  control,
  ignoreDoubleClicks,
  make,
  notify,
  persistently,
  remember,
  reporting,
  say,
  show,
  translatePage,
} from "./page.js";
import { drawPlay, isPlaying, preparePlay, stopPlaying } from "./play.js";
import { showReplay } from "./replay.js";
import { prepareRules } from "./rules.js";
import { drawSeats, prepareSeats } from "./seats.js";
import { ask, askRoom, key, listen, stopListening } from "./server.js";
import { drawSettings, prepareSettings } from "./settings.js";
import { loadUpload, showUpload } from "./uploads.js";

function watch() {
  history.replaceState(null, "", `./#${key()}`);
  listen(
    (view) => {
      if (!$("home").hidden) notify(); // The table had refused this page, and now lets it in.
      if (view.game) show("table", "log", "settings", "lobby");
      else show("lobby");
      if (view.game) drawPlay(view, view.game);
      drawSeats(view);
      drawSettings(view);
      followEvening(view.games_finished);
    },
    (refusal) => {
      leaveTheTable();
      showHome();
      notify(refusal.message);
    },
  );
}

/** @param {number} game The visitor stays at the table meanwhile, and hears when it is their turn. */
function lookBack(game) {
  const news = make("b", {});
  $("standing").replaceChildren(
    make("a", { href: `./#${key()}` }, say("back_to_table")),
    " ",
    news,
  );
  $("standing").hidden = false;
  listen(
    (view) => {
      const mover = view.is_your_turn && view.game?.names[view.game.state.player];
      news.textContent = mover ? say("your_turn", { name: mover }) : "";
      followEvening(view.games_finished);
    },
    (refusal) => notify(refusal.message),
  );
  showReplay({
    load: (part) => askRoom(`games/${game}${part}`),
    turn: history.state?.turn ?? 0,
    keepTurn: (turn) => history.replaceState({ turn }, ""),
  });
}

function leaveTheTable() {
  stopPlaying();
  hideEvening();
  $("standing").hidden = true;
}

const mayLeave = () => !isPlaying() || confirm(say("confirm_leaving"));

translatePage();
ignoreDoubleClicks();
preparePlay();
prepareSettings();
$("dismiss").onclick = () => notify();
$("new-game").onclick = mayLeave;
$("language").onchange = () => {
  remember("language", control("language").value);
  location.reload();
};
window.onpopstate = () => location.reload();

/** @type {import("./api").Options} */
const options = await persistently(() => ask("options"), $("loading"));
prepareRules(options);
prepareEditor(options);
prepareSeats(options);
const showHome = prepareHome(watch);
$("upload").onchange = () =>
  reporting(async () => {
    const file = control("upload").files?.[0];
    const loading = file && loadUpload(file);
    control("upload").value = "";
    const upload = await loading;
    if (!upload || !mayLeave()) return;
    stopListening();
    leaveTheTable();
    history.pushState(null, "", "./?replay"); // The browser's Back then returns to the table.
    showUpload(upload);
  });

const earlierGame = Number(new URLSearchParams(location.search).get("game"));
if (key() && earlierGame) lookBack(earlierGame);
else if (key()) watch();
else if (history.state?.listing) showUpload(history.state);
else showHome();
