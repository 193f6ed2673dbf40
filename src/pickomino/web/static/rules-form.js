// The form in which a visitor picks a preset, ticks house rules and sets single options.

import { make } from "./elements.js";
import { canSay, say } from "./language.js";
import { presetWith, valueInWords } from "./rules.js";

/**
 * @typedef {object} RulesForm
 * @property {HTMLFieldSetElement} element It fires "input" and "change" when the visitor edits it.
 * @property {() => string} read Return the rules that the form shows, as text for the server.
 * @property {(book: import("./api").RuleBook) => void} write Make the form show these rules.
 */

/**
 * Return a form for choosing among the rules that the server offers. A page may have one.
 * @param {import("./api").Options} offered
 * @returns {RulesForm}
 */
export function makeRulesForm({ presets, preset_options, options, house_rules }) {
  const radios = presets.map((value) => makeInput({ type: "radio", name: "rules", value }));
  const boxes = Object.keys(house_rules).map((value) => makeInput({ type: "checkbox", value }));
  const fields = Object.entries(options).map(([name, values]) => makeOptionField(name, values));

  /**
   * The house rules that were last written into the form. Their order decides how they combine.
   * @type {string[]}
   */
  let writtenHouseRules = [];

  const readOptions = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));

  /**
   * Set each option's field to its value here, and select the preset that matches, if any does.
   * @param {Record<string, string>} values
   */
  function writeOptions(values) {
    for (const field of fields) field.value = values[field.name];
    selectMatchingPreset();
  }

  function selectMatchingPreset() {
    const preset = presetWith(readOptions());
    for (const radio of radios) radio.checked = radio.value === preset;
  }

  for (const radio of radios) radio.oninput = () => writeOptions(preset_options[radio.value]);
  for (const field of fields) field.oninput = selectMatchingPreset;

  const houseRules = make(
    "div",
    { id: "house-rules", role: "group", "aria-label": say("house_rules") },
    make("b", {}, say("house_rules")),
    ...boxes.map((box) => labelledChoice(box, house_rules[box.value])),
  );
  houseRules.hidden = boxes.length === 0;
  const presetChoices = radios.map((radio) =>
    labelledChoice(
      radio,
      say(`preset_name_${radio.value}`),
      make("small", {}, say(`preset_${radio.value}`)),
    ),
  );
  const optionList = make("div", { id: "options" }, ...fields.map(labelledOption));
  const element = make(
    "fieldset",
    { id: "rules" },
    make("legend", {}, say("rules")),
    make("div", { id: "presets" }, ...presetChoices),
    houseRules,
    make("details", {}, make("summary", {}, say("all_options")), optionList),
  );

  return {
    element: /** @type {HTMLFieldSetElement} */ (element),
    read() {
      // A comma or a semicolon would end the setting, but people put them between tiles.
      const settings = fields.map(({ name, value }) => `${name}=${value.replace(/[,;]/g, " ")}`);
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      const inOrder = new Set([
        ...writtenHouseRules.filter((name) => ticked.includes(name)),
        ...ticked,
      ]);
      if (inOrder.size) settings.push(`house_rules=${[...inOrder].join(" ")}`);
      return settings.join(", ");
    },
    write(book) {
      writeOptions(book.options);
      writtenHouseRules = book.house_rules;
      for (const box of boxes) box.checked = book.house_rules.includes(box.value);
    },
  };
}

/** @param {Record<string, string>} attributes */
const makeInput = (attributes) => /** @type {HTMLInputElement} */ (make("input", attributes));

/**
 * Return the control for one rule option: a menu of its values, or a text field if there are none.
 * @param {string} name
 * @param {string[]} values
 */
function makeOptionField(name, values) {
  const attributes = { id: `option-${name}`, name };
  if (!values.length) return makeInput(attributes);
  const choices = values.map((value) => new Option(valueInWords(name, value), value));
  return /** @type {HTMLSelectElement} */ (make("select", attributes, ...choices));
}

/**
 * Return a label that holds a radio button or a checkbox, with these words beside it.
 * @param {HTMLInputElement} input
 * @param {import("./elements.js").Child[]} words
 */
const labelledChoice = (input, ...words) =>
  make("label", { class: "choice" }, input, make("span", {}, ...words));

/**
 * Return a `<label>` with a rule option's translated name, its control, and any help text for it.
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
function labelledOption(field) {
  const advice = canSay(`about_option_${field.name}`) ? say(`about_option_${field.name}`) : "";
  return make("label", {}, say(`option_${field.name}`), field, make("small", {}, advice));
}
