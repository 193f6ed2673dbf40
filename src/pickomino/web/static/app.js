// Chooses the screen: the start, a table's lobby or game, or a replay.

import { ignoreDoubleClicks } from "./clicks.js";
import { prepareEditor } from "./editor.js";
import { $, inputById, make, showOnly } from "./elements.js";
import { followEvening, hideEvening } from "./evening.js";
import { prepareHome } from "./home.js";
import { say, translatePage } from "./language.js";
import { notify, retrying, showingRefusals } from "./notices.js";
import { drawPlay, isPlaying, preparePlay, stopPlaying } from "./play.js";
import { showReplay } from "./replay.js";
import { prepareRules } from "./rules.js";
import { drawSeats, prepareSeats } from "./seats.js";
import { askServer, askTable, listen, stopListening, tableKey } from "./server.js";
import { drawSettings, prepareSettings } from "./settings.js";
import { loadUpload, showUpload } from "./uploads.js";

function watch() {
  history.replaceState(null, "", `./#${tableKey()}`);
  listen(
    (view) => {
      if (!$("home").hidden) notify(); // The table had refused this page, and now lets it in.
      if (view.game) showOnly("table", "log", "settings", "lobby");
      else showOnly("lobby");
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
    make("a", { href: `./#${tableKey()}` }, say("back_to_table")),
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
    load: (part) => askTable(`games/${game}${part}`),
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
window.onpopstate = () => location.reload();

/** @type {import("./api").Options} */
const options = await retrying(() => askServer("options"), $("loading"));
prepareRules(options);
prepareEditor(options);
prepareSeats(options);
const showHome = prepareHome(watch);
$("upload").onchange = () =>
  showingRefusals(async () => {
    const file = inputById("upload").files?.[0];
    const loading = file && loadUpload(file);
    inputById("upload").value = "";
    const upload = await loading;
    if (!upload || !mayLeave()) return;
    stopListening();
    leaveTheTable();
    history.pushState(null, "", "./?replay"); // The browser's Back then returns to the table.
    showUpload(upload);
  });

const earlierGame = Number(new URLSearchParams(location.search).get("game"));
if (tableKey() && earlierGame) lookBack(earlierGame);
else if (tableKey()) watch();
else if (history.state?.listing) showUpload(history.state);
else showHome();
