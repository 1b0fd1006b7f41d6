// A narrow beam, after beam/candidates.py. It counts passes and not time, so a board has the same
// par on every device.
const [WIDTH, MOST_PASSES] = [6, 600];
const NAT_PENALTY = 0.72; // moves, for each nat by which the policy finds a move unlikely
const INHERITED = 0.2; // the share of that penalty that a board passes on
const WINDOW = 7 * ONE;

// The moves of a board that score within a window of its best.
function candidates(node, network) {
  const phase = network.borders.filter((border) => node.priority >= border * ONE).length;
  const { value, scores } = evaluate(node.board, network.phases[phase], network.kinds);
  const legal = [...MOVES.keys()].filter((n) => allows(node.board, MOVES[n]));
  const best = Math.max(...legal.map((n) => scores[n]));
  const odds = legal.reduce((total, n) => total + Math.exp((scores[n] - best) / ONE), 0);
  return legal
    .filter((n) => best - scores[n] <= WINDOW)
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
  let layer = [{ board, priority: distance, penalty: 0 }];
  for (let passes = 0; layer.length && passes < MOST_PASSES; passes += layer.length) {
    const solved = layer.find((node) => isSolved(node.board));
    if (solved) return movesTo(solved);
    const queue = layer.flatMap((node) => candidates(node, network));
    layer = [];
    for (const node of queue.sort((a, b) => a.priority - b.priority)) {
      node.board = moved(node.parent.board, node.move);
      if (seen.has(node.board.join())) continue;
      seen.add(node.board.join());
      if (layer.push(node) === WIDTH) break;
    }
  }
  return null;
}
