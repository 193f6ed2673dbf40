// The entry point of index.html. It sets the page up, and chooses its screen from the address:
// the home page, a table's lobby or game, or a replay.

import { announceTurn, prepareSound } from "./alerts.js";
import { clearBanner, drawBanner, drawBannerOverReplay, tellNews } from "./banner.js";
import { askToConfirm } from "./dialogs.js";
import { $, inputById, make, showOnly } from "./elements.js";
import { followEvening, hideEvening, showEveningOfClosedTable } from "./evening.js";
import { preparePage } from "./header.js";
import { forgetTable, prepareHome, showHome } from "./home.js";
import { say } from "./language.js";
import { clearLobby, drawLobby, prepareLobby } from "./lobby.js";
import { prepareLog } from "./log.js";
import { notify, retrying, showingRefusals } from "./notices.js";
import { clearPlay, drawPlay, isPlaying, preparePlay } from "./play.js";
import { showReplay } from "./replay.js";
import { prepareRulesEditor } from "./rules-editor.js";
import { prepareRules } from "./rules.js";
import { askServer, askTable, tableKey } from "./server.js";
import { drawSettings, prepareSettings } from "./settings.js";
import { listenToTable, stopListening } from "./socket.js";
import { loadUpload, reopenUpload, showUpload } from "./uploads.js";

/** Show the lobby or the game of the table that the address names, and follow its changes. */
function showTable() {
  history.replaceState(null, "", `./#${tableKey()}`);
  listenToTable(drawTable, (refusal) => {
    clearTable();
    if (refusal.reason === "table_deleted") {
      forgetTable(tableKey());
      history.replaceState(null, "", "./");
    }
    showHome();
    notify(refusal.message);
    if (refusal.reason === "table_closed") showEveningOfClosedTable();
  });
}

/**
 * Update the whole page from a new view of the table: game, lobby, banner, settings and standings.
 * @param {import("./api").TableView} view
 */
function drawTable(view) {
  // The home page is shown if the table had turned this page away, and its notice is now untrue.
  if (!$("home").hidden) notify();
  if (view.game) {
    showOnly("table", "log", "settings", "lobby");
    drawPlay(view, view.game);
  } else {
    showOnly("settings", "lobby");
  }
  drawLobby(view);
  drawBanner(view);
  tellNews(view);
  drawSettings(view);
  announceTurn(view);
  followEvening(view.games_finished);
}

/**
 * Replay one of the table's finished games. The visitor keeps their seat meanwhile, and is told
 * when it is their turn.
 * @param {number} number The game's number at this table, from 1.
 */
function showEarlierGame(number) {
  drawBannerOverReplay(null);
  listenToTable(
    (view) => {
      drawBannerOverReplay(view);
      announceTurn(view);
      followEvening(view.games_finished);
    },
    (refusal) => notify(refusal.message),
  );
  showReplay((part) => askTable(`games/${number}${part}`));
}

/**
 * Clear the table's game controls, standings and banner, and reset the lobby and the tab's title.
 */
function clearTable() {
  clearPlay();
  hideEvening();
  clearBanner();
  clearLobby();
  announceTurn(null);
}

/** Return whether the visitor may go to another screen, asking first if they are in a game. */
async function confirmLeavingTheGame() {
  return !isPlaying() || askToConfirm(say("leave_game"), make("p", {}, say("confirm_leaving")));
}

/**
 * Follow a link that leads away from the table, once the visitor has confirmed it if need be.
 * @param {MouseEvent} event
 */
async function followLinkIfConfirmed(event) {
  const opensAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isPlaying() || opensAnotherTab) return;
  const { href } = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  event.preventDefault();
  if (await confirmLeavingTheGame()) location.assign(href);
}

/** Send the file that the visitor has chosen to the server, and show its games. */
async function openChosenFile() {
  const file = inputById("upload").files?.[0];
  if (!file) return;
  const loading = loadUpload(file);
  inputById("upload").value = ""; // Otherwise, choosing the same file again would do nothing.
  const upload = await loading;
  if (!upload || !(await confirmLeavingTheGame())) return;
  stopListening();
  clearTable();
  history.pushState(null, "", "./?replay"); // The browser's Back then returns to the table.
  showUpload(upload);
}

preparePage();
prepareLog();
preparePlay();
prepareSettings();
prepareSound();
$("new-game").onclick = followLinkIfConfirmed;
window.onpopstate = () => location.reload();

/** @type {import("./api").Options} */
const options = await retrying(() => askServer("options"), $("loading"));
prepareRules(options);
prepareRulesEditor(options);
prepareLobby(options);
prepareHome(showTable);
$("choose-file").onclick = () => $("upload").click();
$("upload").onchange = () => showingRefusals(openChosenFile);

const earlierGame = Number(new URLSearchParams(location.search).get("game"));
if (tableKey() && earlierGame) showEarlierGame(earlierGame);
else if (tableKey()) showTable();
else if (!(await reopenUpload())) showHome();
