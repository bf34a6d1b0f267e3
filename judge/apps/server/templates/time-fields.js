// Turns each box for a time into a date picker, with its zone beside it. The box stays, hidden, and is what is sent.

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {HTMLInputElement} box */
function addPicker(box) {
  const zoneBox = /** @type {HTMLInputElement | null} */ (document.getElementById("zone"));
  const stated = () => zoneBox?.value.trim() ?? box.dataset.zone ?? "";
  const [, day, time, zone] = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)(?: (.+))?$/.exec(box.value) ?? [];
  if (box.value && (!day || (zone && zone !== stated()))) return; // only text can say it
  const picker = Object.assign(document.createElement("input"), { type: "datetime-local", value: day ? `${day}T${time}` : "" });
  if (time?.length > 5) picker.step = "1";
  picker.ariaLabel = box.ariaLabel;
  const label = Object.assign(document.createElement("small"), { className: "faint", textContent: stated() || ownZone });
  const store = () => {
    // Only now, since a form saves no more than its author changed.
    if (zoneBox && picker.value) zoneBox.value ||= ownZone;
    box.value = picker.value && `${picker.value.replace("T", " ")} ${stated() ? "" : ownZone}`.trim();
    label.textContent = stated() || ownZone;
  };
  picker.addEventListener("input", store);
  zoneBox?.addEventListener("change", store);
  box.type = "hidden";
  box.after(picker, label);
}

/** @param {ParentNode} root */
export function addPickers(root) {
  for (const box of root.querySelectorAll("input[data-time]:not([type=hidden])")) addPicker(/** @type {HTMLInputElement} */ (box));
  const zones = /** @type {{supportedValuesOf?(key: string): string[]}} */ (Intl).supportedValuesOf?.("timeZone") ?? [];
  root.querySelector("#zones")?.replaceChildren(...zones.map((zone) => new Option(zone)));
}
