/** bench_web.py puts this into the page. It times the answers to presses and clicks, and the frames. */

globalThis.noted = {
  /** For each press, whether the very next frame showed the card as pressed. */
  pressed: [],
  /** For each click, the milliseconds until a frame showed the new count of moves. */
  confirmed: [],
  /** The milliseconds between the frames of an animation. */
  frames: [],
};

function nextFrame() {
  return new Promise(requestAnimationFrame);
}

function movesShown() {
  return document.querySelector("#counts dd").textContent;
}

async function notePress() {
  await nextFrame();
  noted.pressed.push(document.querySelector("[data-pressed]") !== null);
}

function noteClick(click) {
  const movesBefore = movesShown();
  const observer = new MutationObserver(async () => {
    if (movesShown() === movesBefore) return;
    observer.disconnect();
    await nextFrame();
    noted.confirmed.push(performance.now() - click.timeStamp);
  });
  observer.observe(document.getElementById("counts"), { childList: true });
}

/** Waits for an animation to begin, and notes its frames until it ends. */
globalThis.watchFrames = async () => {
  while (document.getAnimations().length === 0) await nextFrame();
  let last = await nextFrame();
  while (document.getAnimations().length > 0) {
    const now = await nextFrame();
    noted.frames.push(now - last);
    last = now;
  }
};

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", noteClick, { capture: true });
