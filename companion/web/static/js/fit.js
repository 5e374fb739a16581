// Keeps names and titles whole. What is too long is set smaller, down to its `--least`, and then wraps.

const MOST_LINES = 4;
const PASSES = 3; // letters do not shrink quite in proportion
const RAGGED = 0.85; // of a line that wraps, the share that is filled

let done = new WeakSet();

const resize = (text, scale) => (text.style.fontSize = scale < 1 ? `${scale}em` : "");

function wordsOf(text) {
  const words = document.createRange();
  words.selectNodeContents(text);
  return words;
}

// In fractions of a pixel, since even one of those makes a word wrap.
const shareThatFits = (text) =>
  (text.getBoundingClientRect().width + 0.02) / wordsOf(text).getBoundingClientRect().width;

const fitsAsItIs = (text) =>
  !text.style.fontSize && wordsOf(text).getClientRects().length <= 1 && shareThatFits(text) >= 1;

// For each, the scale at which it fits on one line. They are measured together, which saves layouts.
function scalesOnOneLine(texts) {
  let scales = texts.map(() => 1);
  for (let pass = 0; pass < PASSES; pass++) {
    texts.forEach((text, place) => resize(text, scales[place]));
    const rooms = texts.map(shareThatFits);
    if (!rooms.some((room) => room < 1)) break;
    scales = scales.map((scale, place) => (rooms[place] < 1 ? 0.98 * scale * rooms[place] : scale));
  }
  return scales;
}

// Wrapped, it takes no more height than `height` full-sized lines, unless `least` makes it.
function bestScale(onOneLine, { least, height }) {
  const onLines = (lines) => Math.min(onOneLine * lines * RAGGED, height / lines);
  const wrapped = Array.from({ length: MOST_LINES - 1 }, (_unused, more) => onLines(more + 2));
  return Math.max(onOneLine, least, ...wrapped);
}

function limitsOf(text) {
  const style = getComputedStyle(text);
  return {
    least: Number(style.getPropertyValue("--least")),
    height: Number(style.getPropertyValue("--lines")) || 1,
  };
}

export function fit() {
  const texts = [...document.querySelectorAll(".fitted")].filter((one) => !done.has(one) && one.offsetParent);
  for (const text of texts) done.add(text);
  if (texts.every(fitsAsItIs)) return; // the usual case, which needs no further layout
  const limits = texts.map(limitsOf);
  for (const text of texts) text.style.whiteSpace = "nowrap";
  const scales = scalesOnOneLine(texts);
  texts.forEach((text, place) => {
    resize(text, bestScale(scales[place], limits[place]));
    text.style.whiteSpace = "";
  });
}

function fitAfresh() {
  done = new WeakSet();
  fit();
}

export function keepFitting(fontsLoaded) {
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(fit).observe(document.body, changes);
  addEventListener("resize", fitAfresh);
  fontsLoaded.then(fitAfresh);
}
