/** Tells a finger that means to work something from one that is only scrolling the page. */

/** CSS pixels that a finger must travel before its direction counts. */
const SLOP = 8;

/** @typedef {{ clientX: number, clientY: number }} Point */

/** @type {(from: Point, to: Point) => boolean} */
export function movedSideways(from, to) {
  const across = Math.abs(to.clientX - from.clientX);
  return across > SLOP && across > Math.abs(to.clientY - from.clientY);
}

/**
 * Calls `onSlide` in place of a slider's input event. A browser moves the thumb as soon as a finger
 * lands, even if it goes on to scroll. So that move waits until the finger slides or lifts.
 * @param {HTMLInputElement} input
 * @param {() => void} onSlide
 */
export function slideOnPurpose(input, onSlide) {
  /** A finger whose purpose is not yet known, or that is scrolling. @type {{ from: Point, before: string, wanted?: string } | undefined} */
  let touch;

  function accept() {
    const wanted = touch?.wanted;
    touch = undefined;
    if (wanted === undefined) return;
    input.value = wanted;
    onSlide();
  }

  input.addEventListener('pointerdown', (event) => {
    touch = event.pointerType === 'mouse' ? undefined : { from: event, before: input.value };
  });
  input.addEventListener('input', () => {
    if (!touch) return onSlide();
    touch.wanted = input.value;
    input.value = touch.before;
  });
  input.addEventListener('pointermove', (event) => {
    if (touch && movedSideways(touch.from, event)) accept();
  });
  // A finger that scrolls gets pointercancel, and never pointerup.
  input.addEventListener('pointerup', accept);
  for (const type of ['touchend', 'touchcancel', 'keydown']) {
    input.addEventListener(type, () => {
      touch = undefined;
    });
  }
}
