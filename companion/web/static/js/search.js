// Finds entries of the reference by what people type: in any language, and seldom in the book's own words.

const HANZI = /[\u3400-\u9fff]/;
const SHORTEST_CLUE = 3; // letters; shorter words, such as "to", tell nothing alone

// Without case, accents, hyphens or traditional characters, and with one space before each word.
function plain(text, simplified) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’-]/g, "");
  const spaced = bare.replace(
    /[\u3400-\u9fff]+/g,
    (run) => ` ${[...run].map((one) => simplified[one] || one).join("")} `,
  );
  return ` ${spaced}`.replace(/[^\p{L}\p{N}]+/gu, " ");
}

const stem = (word) => word.replace(/^(.{3,}?)(s|ed|ing)$/, "$1").replace(/^(.{2,})(.)\2$/, "$1$2");

// A word is found at the start of another. Chinese has no spaces, so it is found anywhere.
const needle = (word) => (HANZI.test(word) ? word : ` ${stem(word)}`);

// What might name an entry in a longer question: its longer words, and each two characters of its Chinese.
function clues(word) {
  if (!HANZI.test(word)) return word.length < SHORTEST_CLUE || word === "the" ? [] : [needle(word)];
  return [...word.slice(1)].map((_second, place) => word.slice(place, place + 2));
}

// For each entry, in order: what it is called and all that it says, in every language.
function indexOf(versions, simplified) {
  const entries = versions.map((chapters) =>
    chapters.flatMap(({ title, entries }) => entries.map((entry) => ({ ...entry, chapter: title }))),
  );
  return entries[0].map((_entry, place) => {
    const gather = (...fields) =>
      plain(
        entries
          .flatMap((version) => fields.map((field) => version[place][field]))
          .flat()
          .join(" "),
        simplified,
      );
    return {
      place,
      names: gather("title", "keywords"),
      all: gather("title", "keywords", "chapter", "kind", "text"),
    };
  });
}

// Gives a function from what was typed to the places of the entries, best first.
export function searcher(versions, simplified) {
  const index = indexOf(versions, simplified);
  return (typed) => {
    const words = plain(typed, simplified).split(" ").filter(Boolean);
    const whole = index.filter(({ all }) => words.every((word) => all.includes(needle(word))));
    const wanted = whole.length ? words.map(needle) : words.flatMap(clues);
    const score = ({ names }) => wanted.filter((one) => names.includes(one)).length;
    const found = whole.length ? whole : index.filter(score);
    return found.sort((one, other) => score(other) - score(one)).map(({ place }) => place);
  };
}
