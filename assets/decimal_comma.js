// An English browser drops the comma from a number, so 8,5 would be 85. Here it is a decimal mark,
// unless three digits follow it, as in 2,500.
if (!window.readsDecimalCommas && (1.5).toLocaleString().includes(".")) {
  window.readsDecimalCommas = true;
  let commaTypedIn = null;
  const numeric = box => box.matches?.("input[type=number]");
  const type = text => document.execCommand("insertText", false, text);

  document.addEventListener("beforeinput", event => {
    if (!numeric(event.target) || !event.data) return;
    if (event.data.includes(".")) commaTypedIn = null;
    if (!event.data.includes(",")) return;
    event.preventDefault();
    const pasted = event.data.trim();
    if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(pasted)) return type(pasted.replaceAll(",", ""));
    type(pasted.replaceAll(".", "").replace(",", "."));
    commaTypedIn = event.target;
  }, true);

  document.addEventListener("input", ({ target }) => {
    if (target !== commaTypedIn || !/^-?[1-9]\d*\.\d{3}$/.test(target.value)) return;
    const whole = target.value.replace(".", "");
    commaTypedIn = null;
    target.select();
    type(whole);
  });
}
