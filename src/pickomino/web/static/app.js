// Chooses the screen: the start, a table's lobby or game, or a replay.

import { prepareEditor } from "./editor.js";
import { prepareHome } from "./home.js";
import {
  $, control, ignoreDoubleClicks, notify, persistently, remember, reporting, say, show, translatePage,
} from "./page.js";
import { drawPlay, isPlaying, preparePlay, stopPlaying } from "./play.js";
import { loadUpload, showUpload } from "./replay.js";
import { prepareRules } from "./rules.js";
import { drawSeats, prepareSeats } from "./seats.js";
import { ask, key, listen, stopListening } from "./server.js";
import { drawSettings, prepareSettings } from "./settings.js";

function watch() {
  history.replaceState(null, "", `./#${key()}`);
  listen((view) => {
    if (!$("home").hidden) notify(""); // The table had refused this page, and now lets it in.
    if (view.game) show("table", "log", "settings", "lobby");
    else show("lobby");
    if (view.game) drawPlay(view, view.game);
    drawSeats(view);
    drawSettings(view);
  }, (refusal) => {
    leaveTheTable();
    showHome();
    notify(refusal.message);
  });
}

function leaveTheTable() {
  stopPlaying();
  $("standing").hidden = true;
}

const mayLeave = () => !isPlaying() || confirm(say("confirm_leaving"));

translatePage();
ignoreDoubleClicks();
preparePlay();
prepareSettings();
$("dismiss").onclick = () => notify("");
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
$("upload").onchange = () => reporting(async () => {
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

if (key()) watch();
else if (history.state) showUpload(history.state);
else showHome();
