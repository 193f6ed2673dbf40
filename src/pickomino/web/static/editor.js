// The form for the rules. It shows those that are saved, or else edits that no game starts without.

import { $, inputById, make } from "./elements.js";
import { canSay, say } from "./language.js";
import { asRefusal, retrying, showingRefusals } from "./notices.js";
import { presetWith, ruleBook, valueInWords } from "./rules.js";

/** @typedef {(rules: string) => Promise<unknown>} Saver */

/** @type {string[]} */
let optionNames = [];
let saved = "",
  isEdited = false;
/** @type {Saver} */
let saver = () => Promise.resolve();
/** @type {Promise<unknown>} */
let lastSave = Promise.resolve();

const houseRuleBoxes = () => [...$("house-rules").querySelectorAll("input")];

/** @param {import("./api").Options} offered */
export function prepareEditor({ presets, preset_options, options, house_rules }) {
  optionNames = Object.keys(options);
  $("presets").append(
    ...presets.map((preset) =>
      make(
        "label",
        { class: "choice" },
        make("input", {
          type: "radio",
          name: "rules",
          value: preset,
          input: () => fillIn(preset_options[preset]),
        }),
        make("span", {}, say(`preset_name_${preset}`), make("small", {}, say(`preset_${preset}`))),
      ),
    ),
  );
  $("options").append(
    ...Object.entries(options).map(([name, values]) => {
      const choices = values.map((value) => new Option(valueInWords(name, value), value));
      const field = make(values.length ? "select" : "input", { id: `option-${name}` }, ...choices);
      const about = canSay(`about_option_${name}`) ? say(`about_option_${name}`) : "";
      return make("label", {}, say(`option_${name}`), field, make("small", {}, about));
    }),
  );
  $("house-rules").append(
    ...Object.entries(house_rules).map(([value, text]) =>
      make(
        "label",
        { class: "choice" },
        make("input", { type: "checkbox", value }),
        make("span", {}, text),
      ),
    ),
  );
  $("house-rules").hidden = !houseRuleBoxes().length;
  $("rules").oninput = () => {
    isEdited = true;
    markPreset();
  };
  $("rules").onchange = () =>
    showingRefusals(() =>
      saveEdits().catch((error) => {
        if (error.reason !== "bad_value") throw error; // Otherwise it stands beside the options.
      }),
    );
}

/** @param {Record<string, string>} options */
function fillIn(options) {
  for (const name of optionNames) inputById(`option-${name}`).value = options[name];
  markPreset();
}

const optionsOnScreen = () =>
  Object.fromEntries(optionNames.map((name) => [name, inputById(`option-${name}`).value]));

function markPreset() {
  const preset = presetWith(optionsOnScreen());
  for (const radio of $("presets").querySelectorAll("input"))
    radio.checked = radio.value === preset;
}

function rulesOnScreen() {
  const settings = Object.entries(optionsOnScreen()).map(
    ([name, value]) => `${name}=${value.replace(/[,;]/g, " ")}`,
  );
  const ticked = houseRuleBoxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  return [...settings, ...(ticked.length ? [`house_rules=${ticked.join(" ")}`] : [])].join(", ");
}

/** Saves what the form shows at this moment, after any earlier edits, or throws why it cannot. */
export async function saveEdits() {
  if (!isEdited) return;
  const rules = rulesOnScreen();
  await (lastSave = lastSave.catch(() => {}).then(() => save(rules)));
}

/** @param {string} rules */
async function save(rules) {
  try {
    const book = await ruleBook(rules);
    await saver(book.rules);
    saved = book.rules;
    if (!isEdited) return void showSaved(); // An earlier failure has put the form back.
    if (rules !== rulesOnScreen()) return;
    isEdited = false;
    $("rules-fault").textContent = "";
  } catch (error) {
    const { reason, message } = asRefusal(error);
    // Faulty rules stay on the screen, since the next edit may mend them.
    if (rules === rulesOnScreen() && reason === "bad_value") $("rules-fault").textContent = message;
    else if (rules === rulesOnScreen()) showSaved();
    throw error;
  }
}

async function showSaved() {
  const rules = saved;
  isEdited = false;
  inputById("rules").disabled = true; // Nobody can edit what is about to be replaced.
  const book = await retrying(
    () => ruleBook(rules),
    $("rules-fault"),
    () => saved === rules,
  );
  if (!book) return;
  fillIn(book.options);
  for (const box of houseRuleBoxes()) box.checked = book.house_rules.includes(box.value);
  inputById("rules").disabled = false;
}

export const savedRules = () => saved;

/** @param {string} rules @param {Saver} save Edits that were not saved are dropped. */
export function startEditing(rules, save) {
  [saved, saver] = [rules, save];
  showSaved();
}

/** @param {string} rules The table has these now. */
export function noteSaved(rules) {
  if (rules === saved) return;
  saved = rules;
  if (!isEdited) showSaved();
}
