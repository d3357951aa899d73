/** How things arrive on the table. Nothing here moves for someone who has asked for less motion. */

/** @param {number} most */
const either = (most) => (Math.random() * 2 - 1) * most;

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function play(element, frames, timing) {
  if (element.ownerDocument.defaultView?.matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(frames, { easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards", ...timing });
}

/** @param {Element} die */
export function tumble(die) {
  const spin = Math.sign(either(1)) * 540;
  const frames = [
    { opacity: 0, transform: `translate(${either(2)}em, -1.6em) rotate(${spin}deg) scale(1.5)` },
    { opacity: 1, transform: `translate(0, 0.15em) rotate(${spin / 6}deg)`, offset: 0.6 },
    { transform: `translate(0, -0.25em) rotate(${-spin / 40}deg)`, offset: 0.82 },
    { transform: "none" },
  ];
  play(die, frames, { id: "tumble", duration: 750 + either(150), easing: "ease-out" });
}

/** @param {Element} piece */
export function turnOver(piece) {
  play(piece, [{ transform: "translateY(-0.6em) rotateY(90deg)" }, { transform: "none" }], { duration: 450 });
}

/** @param {Element} element */
export function pop(element) {
  play(element, [{ opacity: 0, transform: "scale(0.6)" }, { transform: "scale(1.08)" }, {}], { duration: 450 });
}

/** @param {Element} fountain Its children are coins, which cannot be seen at rest. */
export function spray(fountain) {
  for (const coin of fountain.children) {
    const [across, up] = [either(9), 8 + either(4)];
    const frames = [
      { opacity: 0, transform: "none", easing: "ease-out" },
      { opacity: 1, transform: `translate(${across * 0.6}em, ${-up}em) rotateX(360deg)`, easing: "ease-in" },
      { opacity: 0, transform: `translate(${across}em, 2em) rotateX(720deg)` },
    ];
    play(coin, frames, { duration: 1400, delay: 600 + either(300), easing: "linear" });
  }
}
