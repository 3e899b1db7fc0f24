/** Put into the page by bench_web.py. It notes the times of presses, frames and changes. */

const noted = globalThis.noted = { pressed: [], confirmed: [], frames: [] };

addEventListener(
  "pointerdown",
  () => requestAnimationFrame(() => noted.pressed.push(document.querySelector("[data-pressed]") !== null)),
  true,
);

// From the click to the frame that shows the new count of moves.
addEventListener("click", ({ timeStamp }) => {
  const counts = document.getElementById("counts"), before = counts.textContent;
  const watch = new MutationObserver(() => {
    if (counts.querySelector("dd").textContent === before.match(/\d+/)[0]) return;
    watch.disconnect();
    requestAnimationFrame(() => noted.confirmed.push(performance.now() - timeStamp));
  });
  watch.observe(counts, { childList: true });
}, true);

/** The times between frames, for as long as anything moves. */
globalThis.watchFrames = async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.getAnimations().length) await frame();
  for (let last = await frame(); document.getAnimations().length;) {
    const now = await frame();
    noted.frames.push(now - last);
    last = now;
  }
};
