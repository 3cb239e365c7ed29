// Times a page of `foeman view`: opening it, and a jump to a far tick on every frame.
import { pathToFileURL } from "node:url";
import { launch } from "./tests/chromium.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
const began = performance.now();
await page.goto(pathToFileURL(process.argv[2] ?? "").href);
await page.locator(".splash").waitFor({ state: "detached", timeout: 120_000 });
console.log(`opens in ${((performance.now() - began) / 1000).toFixed(1)} s`);

// Other programs lengthen the frames, but not the time that the page's own thread runs.
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

const JUMPS = 330;
const gaps = await page.evaluate(async (jumps) => {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("input[type=range]"));
  const times = [];
  for (let jump = 0; jump < jumps; jump++) {
    slider.valueAsNumber = (jump * 2719) % Number(slider.max);
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  const warm = times.slice(29);
  return warm.slice(1).map((time, at) => time - (warm[at] ?? 0));
}, JUMPS);
gaps.sort((a, b) => a - b);
const [median, slow] = [0.5, 0.95].map((share) =>
  gaps[Math.floor(gaps.length * share)]?.toFixed(1),
);
console.log(`a frame while scrubbing takes ${median} ms at the median, and ${slow} ms at 95 %`);
const { metrics } = await devtools.send("Performance.getMetrics");
const [busy, script] = ["TaskDuration", "ScriptDuration"].map((wanted) =>
  ((1000 * (metrics.find(({ name }) => name === wanted)?.value ?? NaN)) / JUMPS).toFixed(1),
);
console.log(`the page's thread works ${busy} ms a frame, of which ${script} ms are script`);
await browser.close();
