// A narrow beam, after beam/candidates.py and beam/novelty.py. It counts passes and not time, so
// a board has the same par on every device.
const [WIDTH, MOST_PASSES] = [6, 600];
const NAT_PENALTY = 0.72; // moves, for each nat by which the policy finds a move unlikely
const INHERITED = 0.2; // the share of that penalty that a board passes on
const LONGEST_STALL = 3; // layers
const [WINDOW, STUCK_WINDOW] = [7 * ONE, 16 * ONE];

// The moves of a board that score within a window of its best.
function candidates(node, network, window) {
  const phase = network.borders.filter((border) => node.priority >= border * ONE).length;
  const { value, scores } = evaluate(node.board, network.phases[phase], network.kinds);
  const legal = [...MOVES.keys()].filter((n) => allows(node.board, MOVES[n]));
  const best = Math.max(...legal.map((n) => scores[n]));
  const odds = legal.reduce((total, n) => total + Math.exp((scores[n] - best) / ONE), 0);
  return legal
    .filter((n) => best - scores[n] <= window)
    .map((n) => {
      const doubt = Math.round(NAT_PENALTY * (best - scores[n] + ONE * Math.log(odds)));
      const penalty = doubt + INHERITED * node.penalty;
      return { parent: node, move: MOVES[n], penalty, priority: value - ONE + penalty };
    });
}

const movesTo = (node) => (node.parent ? [...movesTo(node.parent), node.move] : []);

// A solution, or null if none is found.
function solve(board, network) {
  const distance = evaluate(board, network.phases[2], network.kinds).value;
  const seen = new Set([board.join()]);
  const metAt = new Map(); // for each cell and value, the first depth at which the beam had it
  let layer = [{ board, priority: distance, penalty: 0 }];
  let [milestone, stalled, passes] = [Infinity, 0, 0];
  for (let depth = 0; layer.length && passes < MOST_PASSES; depth++) {
    const solved = layer.find((node) => isSolved(node.board));
    if (solved) return movesTo(solved);
    passes += layer.length;

    // On a plateau, most of a layer must be boards in which some cell holds a new value.
    const isStuck = stalled++ >= LONGEST_STALL;
    const window = isStuck ? STUCK_WINDOW : WINDOW;
    const queue = layer.flatMap((node) => candidates(node, network, window));
    layer = [];
    for (const node of queue.sort((a, b) => a.priority - b.priority)) {
      node.board = moved(node.parent.board, node.move);
      const values = node.board.map((value, at) => 100 * at + value);
      const isNovel = values.some((value) => depth - (metAt.get(value) ?? depth) < 2);
      if (isStuck && !isNovel && layer.length >= WIDTH / 4) continue;
      if (seen.has(node.board.join())) continue;
      seen.add(node.board.join());
      for (const value of values) if (isStuck && !metAt.has(value)) metAt.set(value, depth);
      if (layer.push(node) === WIDTH) break;
    }
    if (layer[0]?.priority <= milestone - ONE) [milestone, stalled] = [layer[0].priority, 0];
  }
  return null;
}
