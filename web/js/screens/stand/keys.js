/** The keys that stand for the transport. */

/** @import { Conductor } from "../../play/conductor.js" */

/**
 * @param {Conductor} conductor
 * @param {{ mayMove: boolean }} what Whether the arrow keys move the cursor.
 * @param {AbortSignal} signal
 */
export function listenToKeys(conductor, { mayMove }, signal) {
  // A control that was reached with Tab keeps its keys. One that was only clicked must not swallow them.
  let isByKeyboard = false;
  addEventListener("keyup", ({ key }) => (isByKeyboard ||= key === "Tab"), { signal });
  addEventListener("pointerdown", () => (isByKeyboard = false), { signal });

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.closest("textarea, dialog")) return;
    const { cursor } = conductor.state;
    const note = new Map([
      ["ArrowLeft", cursor - 1],
      ["ArrowRight", cursor + 1],
      ["Home", 0],
    ]).get(key);
    if (key === " " && !(isByKeyboard && target.matches("button:not(#play), select, summary, [type=checkbox]"))) {
      if (!event.repeat) conductor.send({ type: "toggle" });
    } else if (
      mayMove &&
      note !== undefined &&
      !target.matches(isByKeyboard ? "input, select" : "select, [type=range]")
    ) {
      conductor.send({ type: "goTo", note });
    } else {
      return;
    }
    event.preventDefault();
    // Firefox would still press the control when the key comes up.
    if (key === " " && target instanceof HTMLElement && !isByKeyboard) target.blur();
  };
  addEventListener("keydown", onKey, { signal });
}
