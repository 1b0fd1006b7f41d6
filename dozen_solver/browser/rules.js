// The rules and the deals, as in board.py, deals.py and game/state.py.
// A board is an array of 25 cells. A move is { line, op, digit }, with its line as a letter.
const LINES = [..."ABCDEFGHIJ"];
const FIVE = [0, 1, 2, 3, 4];
const CELLS_OF = Object.fromEntries(
  LINES.map((line, n) => [line, FIVE.map((at) => (n < 5 ? n + 5 * at : 5 * (n - 5) + at))]),
);
const GOAL = Array(25).fill(12);
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const OPPOSITE = { "+": "-", "-": "+", "*": "/", "/": "*" };
const STEPS = [..."+-*/"].flatMap((op) =>
  DIGITS.slice("+-".includes(op) ? 0 : 1).map((digit) => ({ op, digit })),
);
const MOVES = LINES.flatMap((line) => STEPS.map((step) => ({ line, ...step })));

function result(value, { op, digit }) {
  if (op === "+" || op === "-") return op === "+" ? value + digit : value - digit;
  return op === "*" ? value * digit : value / digit;
}

const isAllowed = (value) => value >= 1 && value <= 99 && Number.isInteger(value);
const isSolved = (board) => board.every((value) => value === 12);
const inverse = (move) => ({ ...move, op: OPPOSITE[move.op] });
const allows = (board, move) =>
  CELLS_OF[move.line].every((at) => isAllowed(result(board[at], move)));

function moved(board, move) {
  const cells = [...board];
  for (const at of CELLS_OF[move.line]) cells[at] = result(cells[at], move);
  return cells;
}

class SplitMix {
  constructor(state) { this.state = state; }

  word() {
    let z = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }

  below(limit) { return Number((this.word() * BigInt(limit)) >> 64n); }
}

function classicDeal(seed) {
  const mixed = (state) => new SplitMix(state).word();
  const random = new SplitMix(mixed(mixed(mixed(seed))));
  const cells = [];
  while (cells.length < 25) {
    const value = 1 + random.below(98);
    const column = cells.length % 5;
    if (!cells.some((other, at) => other === value && at % 5 <= column)) cells.push(value);
  }
  return cells;
}

// A level has either so many rows of a deal, or a move on each of so many lines.
function levelBoard({ rows, lines }, seed) {
  if (rows) return [...classicDeal(seed).slice(0, 5 * rows), ...GOAL.slice(5 * rows)];
  const random = new SplitMix(seed);
  let [board, unused] = [GOAL, MOVES];
  for (let made = 0; made < lines; made++) {
    const moves = unused.filter((move) => allows(board, move));
    if (!moves.length) break;
    const move = moves[random.below(moves.length)];
    board = moved(board, move);
    unused = unused.filter(({ line }) => line !== move.line);
  }
  return board;
}
