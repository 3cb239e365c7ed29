import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

const USUAL_PLACES = ["/usr/bin/chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome"];

/** Starts the machine's own Chromium, headless. */
export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? USUAL_PLACES.find(existsSync) });
