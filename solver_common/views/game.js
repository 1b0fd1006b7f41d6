// What both games share: the moves with undo and redo, hints, the link and the best scores.
// A puzzle's class extends Game with these:
//
//   load(fields)           sets `fields` and `record` from a link's, and returns the start
//   after(position, move)  the next position. It throws a Refusal if the move is illegal
//   advice()               a promise of { move, words } for the present position. `move` may lack
//   suggest(move)          sets a move up, for the player to make
//   draw(move)             shows the position. `move` is the one just made, if any
//   press(key)             acts on a key, and returns whether it meant anything
//   next()                 goes to another puzzle
//   isWon, cost, scores, greeting, ending, answer, pace
const LINK_VERSION = "1";
const KEYS = { u: "undo", "<": "undo", ">": "redo", Home: "restart", "?": "hint", "!": "show" };
const DATA = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

class Refusal extends Error {}

function whole(text, most) {
  if (!/^\d+$/.test(text) || BigInt(text) > most) throw new Refusal("a number in it is wrong");
  return BigInt(text);
}

// A browser may forbid storage. The game then goes on without best scores.
function stored(record, score) {
  try {
    if (score !== undefined) localStorage.setItem(`dozen-solver/1/${record}`, score);
    return JSON.parse(localStorage.getItem(`dozen-solver/1/${record}`));
  } catch {
    return null;
  }
}

class Game {
  turn = 0; // goes up with every change, so that a late hint is dropped
  isShowing = false;

  get position() { return this.positions[this.at]; }
  get played() { return this.moves.slice(0, this.at); }
  get help() { return this.hints ? `, with ${counted(this.hints, "hint")}` : ""; }

  start() {
    const actions = {
      undo: () => this.goTo(this.at - 1),
      redo: () => this.goTo(this.at + 1),
      restart: () => this.goTo(0),
      hint: () => this.hint(),
      show: () => (this.isShowing ? this.interrupt() : this.showTheWay()),
      next: () => this.next(),
      link: () => this.copy(this.link({})),
      fullLink: () => this.copy(this.link({ moves: this.played.join("_"), hints: this.hints })),
      copy: () => this.copy(this.answer),
    };
    for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = action;
    $(".ending").onclick = actions.next;
    // A click leaves the focus on no button, or Enter would press it again.
    $(".game").onmousedown = (event) => {
      if (!event.target.closest("button, .scene svg")) return;
      event.preventDefault();
      document.activeElement.blur();
    };
    onkeydown = (event) => this.onKey(event, actions);
    onhashchange = () => this.follow(location.hash.slice(1));
    this.follow(location.hash.slice(1));
  }

  onKey(event, actions) {
    const { key, target, shiftKey } = event;
    const presses = key === "Enter" || key === " ";
    const isControl = (event.ctrlKey && !event.altKey) || event.metaKey; // AltGr holds both
    const keys = isControl
      ? { z: shiftKey ? "redo" : "undo", Z: "redo", y: "redo" }
      : { ...KEYS, Backspace: shiftKey ? "redo" : "undo" };
    if (target.matches("textarea") || (event.altKey && !event.ctrlKey)) return;
    if (target.matches("button, select") && presses) return;
    if (target.matches("select") && key.startsWith("Arrow")) return;
    if (presses && target.matches("[role=button]")) target.dispatchEvent(new Event("click"));
    else if (Object.hasOwn(keys, key)) actions[keys[key]]();
    else if (key === "Enter" && this.isWon) this.next();
    else if (isControl || this.isWon || !this.press(key.toLowerCase())) return;
    if (target.matches("select")) target.blur(); // or the next Enter would open the menu
    event.preventDefault();
  }

  // The version comes last, so a link that was cut short is never taken for a whole one.
  link(progress, puzzle = this.fields) {
    const given = Object.entries(progress).filter(([, value]) => value);
    const fields = new URLSearchParams([...Object.entries(puzzle), ...given, ["v", LINK_VERSION]]);
    return `${location.href.split("#")[0]}#${fields}`;
  }

  visit(puzzle) {
    history.pushState(null, "", this.link({}, puzzle));
    this.follow(location.hash.slice(1));
  }

  follow(link) {
    const fields = new URLSearchParams(link || { ...DATA.opening, v: LINK_VERSION });
    const isNewer = Number(fields.get("v")) > LINK_VERSION;
    try {
      if (fields.get("v") !== LINK_VERSION) throw new Refusal("its end is missing");
      this.open(fields);
    } catch (error) {
      if (!(error instanceof Refusal) || !link) throw error;
      this.follow("");
      const cause = isNewer ? "needs a newer page" : `is damaged: ${error.message}`;
      this.say(`This link ${cause.replace(/\.$/, "")}. Here is the page's own puzzle.`, "bad");
    }
  }

  open(fields) {
    this.interrupt();
    this.moves = fields.get("moves")?.split("_") ?? [];
    this.positions = [this.load(fields)];
    for (const move of this.moves) this.positions.push(this.after(this.positions.at(-1), move));
    this.at = this.moves.length - Number(whole(fields.get("undone") ?? 0, this.moves.length));
    this.hints = Number(whole(fields.get("hints") ?? 0, 1e9));
    this.hinted = new Set();
    this.refresh();
  }

  keep() {
    const progress = { moves: this.moves.join("_"), undone: this.moves.length - this.at };
    history.replaceState(null, "", this.link({ ...progress, hints: this.hints }));
  }

  refresh(move) {
    $(".game").classList.toggle("won", this.isWon);
    const idle = { undo: !this.at, restart: !this.at, redo: this.at === this.moves.length };
    for (const [id, isIdle] of Object.entries({ ...idle, hint: this.isWon, show: this.isWon })) {
      $(`#${id}`).setAttribute("aria-disabled", isIdle);
    }
    this.draw(move);
    this.showScore();
    this.say(this.isWon ? this.ending : this.greeting, this.isWon ? "good" : "");
  }

  showScore() {
    const scores = Object.entries({ ...this.scores, Hints: this.hints }); // never a user's words
    $("#score").innerHTML = scores.map(([name, n]) => `<span>${name} <b>${n}</b> </span>`).join("");
  }

  say(words, mood = "") {
    $("#status").textContent = words;
    $("#status").className = mood;
  }

  // Returns the refusal, if the move is illegal.
  play(move) {
    try {
      this.positions.splice(this.at + 1, Infinity, this.after(this.position, move));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message, "bad");
      return error;
    }
    this.moves.splice(this.at++, Infinity, move);
    const isBest = this.isWon && !this.hints && this.cost < (stored(this.record) ?? Infinity);
    if (isBest && this.record) stored(this.record, this.cost);
    this.refresh(move);
    this.keep();
  }

  goTo(at) {
    this.interrupt();
    if (at < 0 || at > this.moves.length) return;
    const redone = at === this.at + 1 ? this.moves[this.at] : undefined;
    this.at = at;
    this.refresh(redone);
    this.keep();
  }

  // Whatever the player does drops a hint that is on its way, and stops the show.
  interrupt() {
    this.turn++;
    this.isShowing = false;
    $("#show").textContent = "Show me";
  }

  // To ask the same again is not counted.
  countHint(question) {
    if (!this.hinted.has(question)) this.hints++;
    this.hinted.add(question);
    this.showScore();
    this.keep();
  }

  async hint() {
    this.interrupt();
    if (!this.isWon) await this.advise();
  }

  async advise() {
    const turn = this.turn;
    const { move, words } = await this.advice();
    if (turn !== this.turn) return;
    this.countHint(this.played.join());
    if (move) this.suggest(move);
    this.say(words, "hint");
    return move;
  }

  async showTheWay() {
    this.interrupt();
    const turn = this.turn;
    const rest = () => new Promise((done) => setTimeout(done, this.pace));
    this.isShowing = true;
    $("#show").textContent = "Stop";
    while (turn === this.turn) {
      const move = !this.isWon && (await this.advise());
      if (move) await rest();
      if (turn !== this.turn) return;
      if (!move) return this.interrupt();
      this.play(move);
      if (!this.isWon) await rest();
    }
  }

  async copy(text) {
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    $("#copied").hidden = false;
    const need = text.startsWith("file:") ? " (to send a link, put this page on the web)" : "";
    $("#copied span").textContent = `${isCopied ? "Copied" : "Copy this"}${need}:`;
    $("#copied textarea").value = text;
  }
}
