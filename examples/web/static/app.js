// Chooses the screen: the start, a table's lobby or game, or a replay.

import { key, listen, stopListening } from "./api.js";
import { drawLobby, prepareLobby } from "./lobby.js";
import { $, notify, remember, reported, say, show, translatePage } from "./page.js";
import { drawPlay, isPlaying, preparePlay } from "./play.js";
import { loadReplay, showReplay } from "./replay.js";

function watch() {
  listen((view) => {
    $("rules-in-force").textContent = `${say("rules")} · ${view.rules} · ${say(`preset_${view.rules}`)}`;
    (view.game ? drawPlay : drawLobby)(view);
  }, (refusal) => {
    show("home");
    notify(refusal.message);
  });
}

const mayLeave = () => !isPlaying() || confirm(say("confirm_leaving"));

translatePage();
preparePlay();
$("dismiss").onclick = () => notify("");
$("new-game").onclick = mayLeave;
$("language").onchange = () => {
  remember("language", $("language").value);
  location.reload();
};
$("upload").onchange = reported(async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  const replay = file && (await loadReplay(file));
  if (!replay || !mayLeave()) return;
  stopListening();
  if (key()) history.pushState(null, "", "/"); // The browser's Back then returns to the table.
  showReplay(replay);
});
window.onpopstate = () => location.reload();

await reported(() => prepareLobby({ onOpened: watch, onSeated: watch }))();
if (key()) watch();
else show("home");
