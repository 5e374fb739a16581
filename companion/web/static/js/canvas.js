// Draws on a canvas with the page's own colours, fonts and icons.
import app from "./app.js";
import { glyph } from "./dom.js";

const style = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const colour = (hue, alpha = 1) => `rgb(${style(hue)} / ${alpha})`;

export const fontsLoaded = () => Promise.allSettled([...document.fonts].map((font) => font.load()));

// Centred on `y`. What is longer than `width` is set smaller.
export function write(
  pen,
  text,
  x,
  y,
  { size, hue = "ink", font = "sans", align = "left", width = Infinity },
) {
  Object.assign(pen, {
    font: `${size}px ${style(font)}`,
    fillStyle: colour(hue),
    textAlign: align,
    textBaseline: "middle",
  });
  const room = width / pen.measureText(text).width;
  if (room < 1) pen.font = `${size * room}px ${style(font)}`;
  pen.fillText(text, x, y);
}

export function stamp(pen, icon, x, y, size, hue) {
  write(pen, glyph(icon), x, y, { size, hue, font: "icons", align: "center" });
}

export function stampPawn(pen, pawn, x, y, size) {
  stamp(pen, `${app.pawns[pawn]}-rim`, x, y, size, `${pawn}-rim`);
  stamp(pen, app.pawns[pawn], x, y, size, `${pawn}-fill`);
}

export function fill(pen, { x, y, w, h }, hue, alpha) {
  pen.fillStyle = colour(hue, alpha);
  pen.fillRect(x, y, w, h);
}
