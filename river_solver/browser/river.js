// A river puzzle. It knows no rule: it looks each trip up in the states that states.py found.
// Places, travellers and boats go by their numbers. A move is a trip's code, or CLAIM.
// A position is { state, spent, banks[place][traveller], moorings[lane] }. Each boat has a lane.
const CLAIM = "impossible";

class River extends Game {
  pace = 850;

  start() {
    for (const level of DATA.levels) $("#levels").add(new Option("", level.name));
    $("#levels").onchange = () => this.visit({ puzzle: $("#levels").value });
    $("#levels").hidden = DATA.levels.length === 1;
    $("#claim").onclick = () => {
      this.interrupt();
      if (this.play(CLAIM)) this.countHint(CLAIM);
    };
    super.start();
  }

  next() {
    const level = DATA.levels[DATA.levels.indexOf(this.level) + 1] ?? DATA.levels[0];
    this.visit({ puzzle: level.name });
  }

  load(fields) {
    const level = DATA.levels.find(({ name }) => name === fields.get("puzzle"));
    if (!level) throw new Refusal("its puzzle is not on this page");
    const { name, travellers, boats, places } = (this.level = level);
    this.numbers = new Map(level.trips.map(([code], number) => [code, number]));
    this.nobody = travellers.map(() => 0);
    this.fields = { puzzle: name };
    this.record = level.record;
    this.scene = new Scene(level, (lane) => this.pickBoat(lane), (who, at) => this.pick(who, at));
    $("#levels").value = name;
    $("#rules").innerHTML = level.rules;
    $(".ending").textContent = level !== DATA.levels.at(-1) ? "Next level" : "Play again";
    const banks = places.map((_, at) => travellers.map((t) => (t.start === at ? t.count : 0)));
    return { state: level.states[0], spent: 0, banks, moorings: boats.map((boat) => boat.start) };
  }

  // Of boats that are alike and lie together, the first is the one that goes.
  tripOf(code, { moorings } = this.position) {
    const [kind, origin, landing, ...load] = code.split(".").map(Number);
    const isIt = (boat, lane) => boat.kind === kind && moorings[lane] === origin;
    return { kind, lane: this.level.boats.findIndex(isIt), origin, landing, load };
  }

  codeOf({ kind, origin, landing }, load) { return [kind, origin, landing, ...load].join("."); }
  outcome(code, { state } = this.position) { return state.tried[this.numbers.get(code)]; }
  get deadline() { return this.level.deadline ?? Infinity; }
  get isImpossible() { return this.isHopeless(this.positions[0]); }
  isHopeless({ state, spent }) { return !(spent + state.rest <= this.deadline); }

  after(position, code) {
    const { states, refusals } = this.level;
    if (code === CLAIM && !position.isClaimed) {
      if (this.isImpossible) return { ...position, isClaimed: true };
      throw new Refusal("No, this puzzle can be solved.");
    }
    const outcome = position.isClaimed ? undefined : this.outcome(code, position);
    if (outcome === undefined) throw new Refusal("a trip in it cannot be made");
    if (!Array.isArray(outcome)) throw Object.assign(new Refusal(), refusals[outcome]);
    const [state, spent] = [states[outcome[0]], position.spent + outcome[1]];
    if (spent > this.deadline) {
      throw new Refusal(`That would make ${this.amount(spent)}, which is past the deadline.`);
    }
    const { lane, origin, landing, load } = this.tripOf(code, position);
    const gain = (place, who) => ((place === landing) - (place === origin)) * load[who];
    const banks = position.banks.map((bank, place) => bank.map((n, who) => n + gain(place, who)));
    return { state, spent, banks, moorings: position.moorings.with(lane, landing) };
  }

  amount(units) {
    const { objective, unit } = this.level;
    return objective === "Crossings" ? counted(units, "crossing")
      : `${objective.toLowerCase()} ${units / unit}`;
  }

  textsOf(code) { return this.level.trips[this.numbers.get(code)]; }
  get isWon() { return Boolean(this.position.isClaimed || this.position.state.goal); }
  get cost() { return this.position.spent / this.level.unit; }

  get answer() {
    return this.position.isClaimed ? CLAIM : this.played.map((c) => this.textsOf(c)[1]).join("\n");
  }

  get scores() {
    const { objective, unit, states } = this.level;
    const Par = !this.isWon ? "?" : this.isImpossible ? "none" : states[0].rest / unit;
    return { [objective]: this.cost, Par };
  }

  get greeting() {
    const { note, tried } = this.position.state;
    if (!this.at) return `Pick who goes, and then ${this.level.verb.toLowerCase()}. ${note}`;
    const more = Object.values(tried).some(Array.isArray) ? note : "No trip is allowed from here.";
    return `You sent ${this.textsOf(this.played.at(-1))[2]}. ${more}`;
  }

  get ending() {
    if (this.position.isClaimed) return `You are right${this.help}: this puzzle has no solution!`;
    const [{ spent }, par] = [this.position, this.level.states[0].rest];
    const verdict = spent === par ? "That is par." : `Par is ${this.amount(par)}.`;
    return `Solved${this.help}: ${this.amount(spent)}! ${verdict}`;
  }

  async advice() {
    const { state, spent } = this.position;
    const isLate = spent + state.tried[state.best]?.[1] > this.deadline;
    const hasStrayed = this.isHopeless(this.position) && !this.isImpossible;
    if (state.best === undefined || isLate || hasStrayed) {
      return { words: "No plan reaches the goal from here. Undo, or claim that it is impossible." };
    }
    const [move, , words] = this.level.trips[state.best];
    return { move, words: `Try sending ${words}.` };
  }

  // The player sets a trip up: a `course`, which is a trip with no load, and who is `aboard`.
  suggest(code) {
    const { lane, landing, load } = this.tripOf(code);
    this.setUp(this.courses.find((each) => each.lane === lane && each.landing === landing), load);
  }

  steer(course) {
    this.interrupt();
    if (course) this.setUp(course, course.lane === this.course.lane ? this.aboard : this.nobody);
  }

  pickBoat(lane) { this.steer(this.courses.find((course) => course.lane === lane)); }
  oneMore(who) { return this.aboard.with(who, this.aboard[who] + 1); }
  fits(who) { return this.outcome(this.codeOf(this.course, this.oneMore(who))) !== undefined; }

  // Puts one of a name aboard from a place, or ashore.
  pick(who, place) {
    const { travellers, places, boats } = this.level;
    const isHandy = (course) => place === ABOARD || course?.origin === place;
    const course = [this.course, ...this.courses].find(isHandy);
    this.steer(course);
    if (this.isWon) return;
    if (!course) return this.say(`Nobody can leave ${places[place]} just now.`, "bad");
    const boat = boats[course.lane];
    if (place !== ABOARD && !this.fits(who)) return this.say(boat.full, "bad");
    this.setUp(course, this.aboard.with(who, this.aboard[who] + (place === ABOARD ? -1 : 1)));
    const riders = travellers.flatMap(({ name }, at) => Array(this.aboard[at]).fill(name));
    this.say(`With ${boat.name}: ${riders.join(", ") || "nobody"}. ${this.position.state.note}`);
  }

  // If only one traveller can row, they come along without being asked.
  sail(course) {
    this.steer(course);
    if (!course) return;
    const { rower } = this.level;
    if (rower !== null && this.fits(rower)) this.setUp(course, this.oneMore(rower));
    const { culprits, place } = this.play(this.codeOf(course, this.aboard)) ?? {};
    if (culprits) this.scene.blame(culprits, place === course.origin ? [place] : [place, ABOARD]);
  }

  // A traveller's key puts one more aboard or, if there is no more or no room, puts them ashore.
  press(key) {
    const who = this.level.travellers.findIndex((traveller) => traveller.key === key);
    const turn = { arrowleft: -1, arrowright: 1 }[key];
    const { courses, course } = this;
    if (key === "enter") this.sail(course);
    else if (turn) this.steer(courses.at((courses.indexOf(course) + turn) % courses.length));
    else if (who < 0) return false;
    else if (this.aboard[who] && !this.fits(who)) {
      while (this.aboard[who]) this.pick(who, ABOARD);
    } else {
      const places = [course, ...courses].map((each) => each?.origin);
      const isThere = (place) => this.position.banks[place]?.[who];
      this.pick(who, [...places, ...this.level.places.keys()].find(isThere));
    }
    return true;
  }

  draw(code) {
    const numbers = this.isWon ? [] : Object.keys(this.position.state.tried);
    const trips = numbers.map((number) => this.tripOf(this.level.trips[number][0]));
    this.courses = trips.filter(({ load }) => !load.some(Boolean));
    this.courses.sort((a, b) => a.lane - b.lane || a.landing - b.landing);
    const sailed = code && !this.position.isClaimed
      ? this.tripOf(code, this.positions[this.at - 1]).lane : undefined;
    const course = this.courses.find(({ lane }) => lane === sailed) ?? this.courses[0];
    this.setUp(course, this.nobody, sailed);
    DATA.levels.forEach(({ name, record }, at) => {
      // A generated puzzle's id ends in its number, and it goes by that, as on the sheet.
      const label = name.endsWith(`-${at + 1}`) ? `Puzzle ${at + 1}` : `${at + 1}. ${name}`;
      $("#levels")[at].text = stored(record) === null ? label : `✓ ${label}`;
    });
  }

  setUp(course, aboard, sailed) {
    [this.course, this.aboard] = [course, aboard];
    this.scene.draw(this.position, course?.lane, aboard, sailed);
    const hadFocus = document.activeElement.matches("#courses button");
    $("#courses").replaceChildren();
    for (const each of this.courses.filter(({ lane }) => lane === course.lane)) {
      const button = $("#courses").appendChild(document.createElement("button"));
      button.textContent = `${this.level.verb} to ${this.level.places[each.landing]}`;
      button.className = each === course ? "primary" : "";
      button.onclick = () => this.sail(each);
    }
    if (hadFocus) $("#courses .primary")?.focus();
  }
}

const game = new River();
game.start();
