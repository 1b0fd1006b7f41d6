// The game of Dozen. A position is a board, and a move is written as in a link: "Fa2" for F+2.
const FULL_DEAL = Object.keys(DATA.levels).at(-1);
const encoded = ({ line, op, digit }) => line + DATA.letters[op] + digit;
const written = ({ line, op, digit }) => line + DATA.signs[op] + digit;
const lineName = (line) => `${line < "F" ? "Column" : "Row"} ${line}`;
const valuesOf = (board, line) => CELLS_OF[line].map((at) => board[at]);
const obstacles = (board, move) =>
  CELLS_OF[move.line].filter((at) => !isAllowed(result(board[at], move)));
const digitsOf = (board) => board.map((value) => String(value).padStart(2, "0")).join("");
const today = () => new Date().toISOString().slice(0, 10).replaceAll("-", "");

function decoded(code) {
  if (!/^[A-J][asmd][1-9]$/.test(code)) throw new Refusal("a move in it cannot be read");
  return { line: code[0], op: DATA.operationKeys[code[1]], digit: Number(code[2]) };
}

// Finds solutions in a worker, and keeps them, so that hints lead steadily to the goal.
class Adviser {
  plans = new Map();
  waiting = [];

  constructor() {
    const serve = `onmessage = ({ data }) => {
      const network = unpackNetwork(data);
      onmessage = ({ data }) => postMessage(solve(data, network));
    };`;
    const script = new Blob([$("#solver").textContent, serve], { type: "text/javascript" });
    this.worker = new Worker(URL.createObjectURL(script));
    this.worker.onmessage = ({ data }) => this.waiting.shift()(data);
    this.worker.postMessage(DATA.network);
  }

  learn(board, moves) {
    if (!isSolved(moves.reduce(moved, board))) throw new Error("a plan misses the goal");
    moves.forEach((move, at) => {
      const known = this.plans.get(board.join())?.length ?? Infinity;
      if (moves.length - at < known) this.plans.set(board.join(), moves.slice(at));
      board = moved(board, move);
    });
  }

  // The shorter of a new solution and the way back to a known one. `played` led to the board.
  async plan(board, played) {
    if (isSolved(board)) return [];
    if (!this.plans.has(board.join())) {
      this.worker.postMessage(board);
      let plan = await new Promise((answer) => this.waiting.push(answer));
      let earlier = board;
      const back = [];
      for (const move of played.map(inverse).reverse()) {
        back.push(move);
        earlier = moved(earlier, move);
        const rest = this.plans.get(earlier.join());
        if (back.length + rest?.length < (plan?.length ?? Infinity)) plan = [...back, ...rest];
      }
      if (plan) this.learn(board, plan);
    }
    return this.plans.get(board.join());
  }
}

class Dozen extends Game {
  pace = 550;
  adviser = new Adviser();

  start() {
    for (const level in DATA.levels) $("#levels").add(new Option(`Level ${level}`, level));
    $("#levels").add(new Option("Deal of the day", "day"));
    $("#levels").add(Object.assign(new Option("Given board", ""), { disabled: true }));
    $("#levels").onchange = () => this.deal($("#levels").value);
    for (const line of LINES) $(`#line-${line}`).onclick = () => this.choose(line);
    all(".piece").forEach((cell, at) => {
      const [column, row] = [LINES[at % 5], LINES[5 + Math.floor(at / 5)]];
      cell.onclick = () => this.choose(this.line === row ? column : row);
    });
    Object.keys(OPPOSITE).forEach((op, column) => this.addButtons(op, column));
    super.start();
  }

  addButtons(op, column) {
    for (const digit of [0, ...DIGITS]) {
      const button = $("#steps").appendChild(document.createElement("button"));
      button.innerHTML = `<b>${DATA.signs[op]}${digit || ""}</b> <small></small>`;
      button.className = digit ? "digit" : "op";
      button.style = `--row: ${digit + 1}; --column: ${column + 1}`;
      button.step = { op, digit };
      button.onclick = () => (digit ? this.make(op, digit) : this.choose(this.line, op));
    }
  }

  deal(level) {
    const seed = level === "day" ? today() : Math.floor(Math.random() * 1e6);
    this.visit({ level: level === "day" ? FULL_DEAL : level, seed });
    this.keep();
  }

  next() { this.deal(this.fields.level ?? FULL_DEAL); }

  // A link names its board in full, so it does not depend on how levels are dealt.
  load(fields) {
    const [level, seed] = [fields.get("level"), fields.get("seed")];
    const isDealt = level !== null || !fields.has("board");
    if (isDealt && !Object.hasOwn(DATA.levels, level)) throw new Refusal("it names no level");
    const dealt = isDealt && levelBoard(DATA.levels[level], whole(seed, 2n ** 64n - 1n));
    const digits = fields.get("board") ?? digitsOf(dealt);
    if (!/^(0[1-9]|[1-9]\d){25}$/.test(digits)) throw new Refusal("its board is not whole");
    const board = digits.match(/../g).map(Number);
    this.fields = { board: digits, ...(isDealt && { level, seed }) };
    this.record = isDealt && `dozen/${level}`;
    $("#seed").textContent = isDealt ? `This is level ${level}, seed ${seed}.` : "";
    $("#levels").value = level === FULL_DEAL && seed === today() ? "day" : (level ?? "");
    this.line = this.op = null;
    this.parFound = this.findPar(board, digits === DATA.opening.board && DATA.solution);
    return board;
  }

  async findPar(board, given) {
    const { adviser, fields } = this;
    this.par = undefined;
    if (given) adviser.learn(board, given.split("_").map(decoded));
    const plan = await adviser.plan(board, []);
    if (fields !== this.fields) return;
    this.par = plan?.length ?? null;
    this.showScore();
    if (this.isWon) this.say(this.ending, "good");
  }

  after(board, code) {
    const move = decoded(code);
    const [at] = obstacles(board, move);
    if (at === undefined) return moved(board, move);
    const reason = move.op === "/"
      ? `holds ${board[at]}, which ${move.digit} does not divide`
      : `would go from ${board[at]} to ${result(board[at], move)}`;
    const cell = LINES[5 + Math.floor(at / 5)] + LINES[at % 5];
    throw new Refusal(`${written(move)} is illegal: cell ${cell} ${reason}.`);
  }

  get isWon() { return isSolved(this.position); }
  get cost() { return this.at; }
  get answer() { return this.played.map(decoded).map((m) => m.line + m.op + m.digit).join(" "); }

  get scores() {
    const Par = this.par === undefined ? "…" : (this.par ?? "–");
    return { Moves: this.at, Par, ...(this.record && { Best: stored(this.record) ?? "–" }) };
  }

  get greeting() {
    if (!this.at) return "Make every cell 12. Choose a column or a row by its letter.";
    const move = decoded(this.played.at(-1));
    const values = valuesOf(this.position, move.line).join(", ");
    return `Move ${this.at}: ${written(move)}. ${lineName(move.line)} is now ${values}.`;
  }

  get ending() {
    const over = this.at - this.par;
    const against = over ? `${Math.abs(over)} ${over > 0 ? "over" : "under"} par` : "par";
    const praise = this.par ? ` That is ${against}.` : "";
    return `All twelves in ${counted(this.at, "move")}${this.help}!${praise}`;
  }

  async advice() {
    const { position, played } = this;
    this.say("Thinking…");
    await this.parFound;
    const plan = await this.adviser.plan(position, played.map(decoded));
    if (!plan) return { words: "No way out was found. This board is locked, or nearly so." };
    const words = `Try ${written(plan[0])}. Still to go: ${counted(plan.length, "move")}.`;
    return { move: encoded(plan[0]), words };
  }

  suggest(code) {
    ({ line: this.line, op: this.op } = decoded(code));
    this.drawSteps(code);
  }

  choose(line, op = null) {
    this.interrupt();
    if (this.isWon) return;
    [this.line, this.op] = [line, op];
    this.draw();
    const values = line && valuesOf(this.position, line).join(", ");
    this.say(line ? `${lineName(line)} is ${values}. Choose a step.` : this.greeting);
  }

  make(op, digit) {
    this.interrupt();
    this.op = op;
    const move = { line: this.line, op, digit };
    if (this.play(encoded(move))) this.drawBoard(obstacles(this.position, move));
  }

  // A and D name a column, except straight after a line's letter.
  press(key) {
    const isLine = LINES.includes(key.toUpperCase());
    const isOp = Object.hasOwn(DATA.operationKeys, key);
    if (key === "escape") this.choose(null);
    else if (this.line && isOp && !(isLine && this.op)) {
      this.choose(this.line, DATA.operationKeys[key]);
    } else if (isLine) this.choose(key.toUpperCase());
    else if (this.op && /^[1-9]$/.test(key)) this.make(this.op, Number(key));
    else if (isOp || /^\d$/.test(key)) this.say("Type a line, an operation and 1 to 9.", "bad");
    else return false;
    return true;
  }

  draw(code) {
    if (code) ({ line: this.line, op: this.op } = decoded(code));
    if (this.isWon) this.line = this.op = null;
    this.drawBoard();
    this.drawSteps();
    if (!code || !mayMove()) return;
    for (const at of CELLS_OF[code[0]]) all(".piece")[at].animate({ opacity: [0.2, 1] }, 300);
  }

  drawBoard(culprits = []) {
    const board = this.position;
    all(".piece").forEach((cell, at) => {
      const [box, text] = cell.children;
      cell.classList.toggle("culprit", culprits.includes(at));
      box.setAttribute("fill", DATA.tints[board[at]]);
      box.removeAttribute("fill-opacity");
      text.setAttribute("font-weight", board[at] === 12 ? "bold" : "normal");
      text.textContent = board[at];
    });
    for (const line of LINES) {
      $(`#line-${line}`).ariaLabel = `${lineName(line)}: ${valuesOf(board, line).join(", ")}`;
    }
  }

  drawSteps(hinted) {
    const { line, position } = this;
    for (const name of LINES) $(`#line-${name}`).setAttribute("aria-pressed", name === line);
    $("#rules").hidden = Boolean(line);
    $("#steps").hidden = !line;
    for (const button of line ? all("#steps button") : []) {
      const { op, digit } = button.step;
      const isStep = (step) => step.op === op && allows(position, { line, ...step });
      const legal = STEPS.filter(isStep).map((step) => step.digit);
      const isOpen = op === (this.op ?? "+");
      if (!digit) {
        const listed = legal.length > 3 && op !== "/" ? [legal[0], "to", legal.at(-1)] : legal;
        button.lastChild.textContent = listed.join(" ") || "none";
        button.setAttribute("aria-pressed", isOpen);
        continue;
      }
      const results = valuesOf(position, line).map((value) => result(value, button.step));
      button.lastChild.textContent = legal.includes(digit) ? results.join(" ") : "";
      button.setAttribute("aria-disabled", !legal.includes(digit));
      button.classList.toggle("open", isOpen);
      button.classList.toggle("primary", encoded({ line, op, digit }) === hinted);
    }
  }
}

const game = new Dozen();
game.start();
