/**
 * Tells a thumb that rests on the screen from a pinch. A browser takes any two fingers for a pinch, and sends
 * no click for either. So while a thumb rests, this file turns another finger's taps into clicks.
 */

/** The two fingers of a pinch land within this time of each other. */
export const PINCH_MS = 250;
/** A finger that moves no further than this has tapped. */
const TAP_PIXELS = 12;

export function allowRestingThumb() {
  /**
   * The finger that landed last.
   * @type {{touch: Touch, at: number, isBesideThumb: boolean} | undefined}
   */
  let latest;

  addEventListener("touchstart", ({ changedTouches, touches, timeStamp }) => {
    const isPinch = changedTouches.length > 1 || timeStamp - (latest?.at ?? 0) < PINCH_MS;
    latest = { touch: changedTouches[0], at: timeStamp, isBesideThumb: touches.length > 1 && !isPinch };
  });

  addEventListener("touchend", (event) => {
    const { identifier, clientX, clientY, target } = event.changedTouches[0];
    if (!latest?.isBesideThumb || identifier !== latest.touch.identifier) return;
    if (Math.hypot(clientX - latest.touch.clientX, clientY - latest.touch.clientY) > TAP_PIXELS) return;
    // If a browser does send a click of its own, this stops it.
    if (event.cancelable) event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
  });
}
