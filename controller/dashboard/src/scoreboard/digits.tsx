// Scoreboard numerals, made of bulbs. Each is written as its rows: lit, dark, or no bulb.

const BULBS: Record<string, string> = {
  "0": "0110 1001 1001 1001 1001 1001 0110",
  "1": "0010 0110 0010 0010 0010 0010 0111",
  "2": "0110 1001 0001 0010 0100 1000 1111",
  "3": "1110 0001 0001 0110 0001 0001 1110",
  "4": "1001 1001 1001 1111 0001 0001 0001",
  "5": "1111 1000 1000 1110 0001 0001 1110",
  "6": "0110 1000 1000 1110 1001 1001 0110",
  "7": "1111 0001 0001 0010 0100 0100 0100",
  "8": "0110 1001 1001 0110 1001 1001 0110",
  "9": "0110 1001 1001 0111 0001 0001 0110",
  "-": "0000 0000 0000 1111 0000 0000 0000",
  ".": "_ _ _ _ _ _ _ 1",
  ":": "_ _ 1 _ 1 _ _",
};
const BLANK = "0000 0000 0000 0000 0000 0000 0000";
const ROWS = 7.6; // the point hangs below the line, where it can't be taken for part of a numeral
const GAP = 0.6;
const RADIUS = 0.42;

const bulb = (x: number, y: number): string =>
  `M${x + 0.5 - RADIUS} ${y + 0.5}a${RADIUS} ${RADIUS} 0 1 1 0 .001z`;

export function Digits({ text }: { text: string }) {
  const paths = { lit: "", dark: "" };
  let left = 0;
  for (const character of text.padStart(2)) {
    const rows = (BULBS[character] ?? BLANK).split(" ");
    for (const [y, row] of rows.entries()) {
      for (const [x, on] of [...row].entries()) {
        if (on !== "_") paths[on === "1" ? "lit" : "dark"] += bulb(left + x, Math.min(y, ROWS - 1));
      }
    }
    left += (rows[0]?.length ?? 0) + GAP;
  }
  return (
    <svg class="digits" viewBox={`0 0 ${left - GAP} ${ROWS}`} aria-hidden="true">
      <path class="dark" d={paths.dark} />
      <path class="lit" d={paths.lit} />
    </svg>
  );
}
