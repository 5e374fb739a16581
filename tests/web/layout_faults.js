// What is wrong with the page as it is laid out now. It runs as the body of a function.
const faults = [];
const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
const spill = (part) => Math.max(part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight);

if (document.documentElement.scrollWidth > screen.width) faults.push("the page scrolls sideways");
for (const part of shown(".tile, .area, button, .roles li, .awards li, #board, #now")) {
  if (spill(part) > 1) faults.push(`spills: ${part.textContent}`);
}
for (const facts of shown(".facts")) {
  const name = facts.parentNode.querySelector("h3");
  if (facts.offsetTop + 1 < name.offsetTop + name.offsetHeight) faults.push(`overlaps: ${facts.textContent}`);
}
for (const part of shown("main .fitted")) {
  const isDrawn = parseFloat(getComputedStyle(part).fontSize) > 0;
  if (isDrawn && part.scrollWidth > part.clientWidth + 1) faults.push(`cut: ${part.textContent}`);
}
for (const part of shown("body *")) {
  const { display, rowGap, columnGap, textOverflow } = getComputedStyle(part);
  const name = `${part.tagName}#${part.id}.${part.className}`;
  if (textOverflow === "ellipsis") faults.push(`may be cut: ${name}`);
  // A linter sees one rule at a time, so it misses these two where rules combine.
  const hasGap = parseFloat(rowGap) || parseFloat(columnGap);
  if (display.includes("flex") && hasGap) faults.push(`a flex box's gap needs Chromium 84: ${name}`);
  if (display.includes("grid") && part.matches("button")) faults.push(`a grid button needs Chromium 83: ${name}`);
}
if (matchMedia(document.getElementById("tv-style").media).matches) {
  const { offsetTop, offsetHeight } = document.getElementById("seats");
  if (offsetTop + offsetHeight > innerHeight) faults.push("a TV cannot scroll");
} else {
  for (const part of shown("button, .button, select, textarea, input:not(.unseen), .marks label")) {
    const { width, height } = part.getBoundingClientRect();
    if (Math.min(width, height) < 44) faults.push(`under 44 px: ${part.textContent}`);
  }
}
return faults;
