// Moves the pieces of a scene, which views/scene.py has drawn and measured.
const ABOARD = -1; // as a place
const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

// Puts a piece at a point. It slides there, by way of another point if it has been on a trip.
function slide(piece, to, via) {
  if (String(piece.point) === String(to)) return;
  const stops = [{ transform: getComputedStyle(piece).transform, easing: "ease-in-out" }, {}];
  if (via) stops.splice(1, 0, { transform: translate(via), offset: 0.75 });
  piece.style.transform = translate(to);
  if (piece.point && mayMove()) piece.animate(stops, via ? 800 : 160);
  piece.point = to;
}

class Scene {
  constructor(level, pickBoat, pick) {
    const { backdrop, size, places, boats, travellers } = (this.level = level);
    $(".scene").innerHTML = backdrop;
    $(".game").style = `--scene-width: ${size[0]}px; --scene-height: ${size[1]}px;
      --scene-shape: ${size[1] / size[0]}`;
    const add = (kind, shapes, onclick) => {
      const piece = `<g class="${kind}" role="button" tabindex="0"><g>${shapes}</g></g>`;
      $(".scene svg").insertAdjacentHTML("beforeend", piece);
      return Object.assign($(".scene svg").lastChild, { onclick });
    };
    this.hulls = boats.map(({ shapes }, lane) => add("boat", shapes, () => pickBoat(lane)));
    if (boats.length === 1) Object.assign(this.hulls[0], { role: "img", tabIndex: -1 });
    // A counted kind has a token at each place and one aboard. Any other has one for each member.
    this.tokens = travellers.map(({ shapes, spots, nouns, start }, who) =>
      (nouns ? [ABOARD, ...places.keys()] : spots.map(() => start)).map((place, member) => {
        const token = add("piece", shapes, () => pick(who, (this.picked = token).place));
        token.style.setProperty("--turn", 3 * who);
        return Object.assign(token, { place, spots: spots[nouns ? 0 : member] });
      }),
    );
  }

  // `aboard` are in the boat of this `lane`. `sailed` is the lane of a trip that was just made.
  draw({ banks, moorings }, lane, aboard, sailed) {
    const { boats, places, travellers, seats } = this.level;
    const onDeck = (boat, seat) => boats[boat].berths[moorings[boat]].map((n, xy) => n + seat[xy]);
    this.hulls.forEach((hull, boat) => {
      slide(hull, onDeck(boat, [0, 0]), boat === sailed && onDeck(boat, [0, 0]));
      hull.classList.toggle("idle", lane !== undefined && boat !== lane);
      hull.ariaLabel = `${boats[boat].name}, at ${places[moorings[boat]]}`;
    });
    travellers.forEach(({ name, nouns }, who) => {
      const wanted = (at) =>
        at === ABOARD ? aboard[who] : banks[at][who] - (at === moorings[lane]) * aboard[who];
      if (!nouns) this.shareOut(this.tokens[who], wanted);
      for (const token of this.tokens[who]) {
        const count = nouns ? wanted(token.place) : 1;
        const label = nouns ? `${count} ${nouns[Number(count > 1)]}` : name;
        const where = token.place === ABOARD ? "ready to cross" : `on ${places[token.place]}`;
        token.querySelector("text").textContent = label;
        token.ariaLabel = `${label}, ${where}`;
        token.classList.toggle("absent", !count);
        token.classList.remove("culprit");
        const via = sailed !== undefined && onDeck(sailed, token.seat ?? seats[1][0]);
        if (token.place !== ABOARD) slide(token, token.spots[token.place], via);
      }
    });
    const riders = all(".piece:not(.absent)").filter((token) => token.place === ABOARD);
    for (const [at, token] of riders.entries()) {
      token.seat = seats[riders.length][at];
      slide(token, onDeck(lane, token.seat));
    }
  }

  // Moves as few of some like tokens as will do, and first the one that the player picked.
  shareOut(tokens, wanted) {
    const spare = (place) => tokens.filter((token) => token.place === place).length - wanted(place);
    for (const token of [...tokens.filter((each) => each === this.picked), ...tokens]) {
      if (spare(token.place) <= 0) continue;
      token.place = [ABOARD, ...this.level.places.keys()].find((place) => spare(place) < 0);
    }
  }

  blame(culprits, places) {
    for (const token of culprits.flatMap((who) => this.tokens[who])) {
      token.classList.toggle("culprit", places.includes(token.place));
    }
  }
}
