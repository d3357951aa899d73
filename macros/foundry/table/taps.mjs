/** Keeps a double click, a double tap or a held key from acting twice. */

const DOUBLE_TAP_MS = 400;
const FINGER_PIXELS = 30;

/** @param {HTMLElement} root */
export function ignoreRepeats(root) {
  let isFinger = false;
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  /** @param {MouseEvent} event */
  const isRepeat = (event) => {
    // A click from the keyboard has no count, and not every phone counts taps.
    if (!event.detail || !isFinger) return event.detail > 1;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    return event.timeStamp - last.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PIXELS;
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (!isRepeat(event)) return void (last = event);
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"));
  root.addEventListener("click", click, { capture: true });
  root.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
