// A tip for newcomers: a row of emblems, and two sentences.
import { die, el, icon } from "./dom.js";

function emblem({ icon: picture, hue, caption, face }) {
  const [, kind] = picture.match(/^(d[46])-blank$/) || [];
  const mark = kind ? die({ kind, value: Number(face) }) : [picture && icon(picture), face && el("b", face)];
  return el(
    "li",
    { hue, is: { sign: !picture && !caption } },
    el("span.mark", mark),
    caption && el("small", caption),
  );
}

export const tip = ({ title, text, emblems }, heading) =>
  el("div.tip", el(heading, title), el("ol.picture", emblems.map(emblem)), el("p", text));
