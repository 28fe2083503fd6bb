/** Fonts that every journal and drawing program has, and that share their letters' widths. */
export const FONT = { fontFamily: "Helvetica, Arial, 'Liberation Sans', sans-serif", fontSize: 11 };
export const LINE = 12;
/** From the middle of a line down to its baseline. Drawing programs ignore `dominant-baseline`. */
export const BASELINE = 4;

/** Enough for DejaVu Sans, which stands in where those fonts are missing. */
const SLACK = 1.13;

/** An estimate, as a picture is also made where no browser lays it out. */
export function textWidth(text: string): number {
  let ems = 0;
  for (const letter of text) {
    if (" .,:;'·()[]/-fijlrtI".includes(letter)) ems += 0.3;
    else if (letter >= "\u2000" || "mwMW@%".includes(letter)) ems += 0.92;
    else ems += letter === letter.toLowerCase() ? 0.56 : 0.71;
  }
  return SLACK * ems * FONT.fontSize;
}

/** Breaks a text between words into lines that fit. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
