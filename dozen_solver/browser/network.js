// One pass of the network, in whole numbers. network/forward.py draws it and layout.py names its
// parts. A vector is an Int32Array, and ONE of its units make a move or a nat.
const ONE = 256;
const PAIRS = [0, 5].flatMap((side) =>
  FIVE.flatMap((first) => FIVE.slice(first + 1).map((second) => [side + first, side + second])),
);

// `shapes` says where each array of a phase lies, as [start, end].
function unpackNetwork({ phases, shapes, kinds, borders }) {
  function shorts(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Int32Array(new Int16Array(bytes.buffer));
  }
  const named = (flat) =>
    Object.fromEntries(Object.entries(shapes).map(([name, span]) => [name, flat.slice(...span)]));
  return { phases: phases.map(shorts).map(named), kinds: shorts(kinds), borders };
}

// Making a typed array is slow, so every pass carves its vectors out of the same memory.
const memory = new Int32Array(1 << 16);
let used = 0;
const zeros = (width) => memory.subarray(used, (used += width));

function add(vector, table, row = 0) {
  const start = row * vector.length;
  for (let at = 0; at < vector.length; at++) vector[at] += table[start + at];
  return vector;
}

function relu(vector) {
  for (let at = 0; at < vector.length; at++) vector[at] &= ~(vector[at] >> 31);
  return vector;
}

// Adds relu(vector + gate) to a total, which begins at `start`.
function addGated(total, start, vector, gate) {
  for (let at = 0; at < vector.length; at++) {
    const gated = vector[at] + gate[at];
    total[start + at] += gated & ~(gated >> 31);
  }
}

const sum = (terms) => terms.reduce((total, next) => add(total, next), zeros(terms[0].length));
const NO_GATE = new Int32Array(64);

// The parts of the input stand side by side. Most inputs are 0, so the others are listed first,
// and then taken four at a time.
const [inputs, starts] = [new Int32Array(200), new Int32Array(200)];
function layer(matrix, bias, parts, half) {
  const width = bias.length;
  const out = zeros(width);
  let [count, start] = [0, 0];
  for (const part of parts) {
    for (let at = 0; at < part.length; at++, start += width) {
      starts[count] = start;
      count += (inputs[count] = part[at]) !== 0;
    }
  }
  inputs.fill(0, count, count + 4);
  starts.fill(0, count, count + 4);
  for (let n = 0; n < count; n += 4) {
    const a = inputs[n], b = inputs[n + 1], c = inputs[n + 2], d = inputs[n + 3];
    const p = starts[n], q = starts[n + 1], r = starts[n + 2], s = starts[n + 3];
    for (let at = 0; at < width; at++) {
      out[at] += Math.imul(a, matrix[p + at]) + Math.imul(b, matrix[q + at]) +
        Math.imul(c, matrix[r + at]) + Math.imul(d, matrix[s + at]);
    }
  }
  for (let at = 0; at < width; at++) out[at] = ((out[at] + half) >> 12) + bias[at];
  return out;
}

// The value, and a score for each of MOVES, with the weights `w` of one phase.
function evaluate(board, w, kinds) {
  const dense = (name, parts, half = 2048) => layer(w[name], w[`${name}_bias`], parts, half);
  function bySide(name, features) {
    const [columns, rows] = [sum(features.slice(0, 5)), sum(features.slice(5))];
    return [relu(dense(name, [columns, rows])), relu(dense(name, [rows, columns]))];
  }
  function embedded(table, width, place, rowOf) {
    const vector = zeros(width);
    for (const other of FIVE) if (other !== place) add(vector, table, rowOf(other));
    return vector;
  }
  function pooled(places) {
    const total = zeros(places[0].length);
    for (const vector of places) addGated(total, 0, vector, NO_GATE);
    return total;
  }
  memory.fill(0, 0, used);
  used = 0;

  const cells = LINES.map((line) => CELLS_OF[line].map((at) => board[at]));
  const gap = (line, p, q) => cells[line][p] - cells[line][q] + 98;
  const seats = cells.map((values, n) =>
    FIVE.map((p) => add(embedded(w.differences, 64, p, (q) => gap(n, p, q)), w.cells, values[p])),
  );
  const rungs = PAIRS.map(([a, b]) =>
    FIVE.map((p) => embedded(w.rectangles, 32, p, (q) => kinds[197 * gap(a, p, q) + gap(b, p, q)])),
  );
  const pairs = rungs.map((places) => relu(dense("pair", [pooled(places)])));
  const pairsOf = (n) => sum(pairs.filter((_, pair) => PAIRS[pair].includes(n)));
  const lines = seats.map((places, n) => relu(dense("line", [pooled(places), pairsOf(n)])));
  const sides = bySide("side", lines);
  const coarse = dense("coarse_head", [sum(sides)], 0)[0];

  // Each line and each pair reports to the lines that cross it.
  const context = sides.map((side) => dense("context", [side]));
  lines.forEach((line, n) => add(line, relu(add(dense("mix", [line]), context[n < 5 ? 0 : 1]))));
  const gates = lines.map((line) => dense("line_gate", [line]));
  const reports = lines.map(() => zeros(64 + 32));
  const report = (line, start, places, gate) =>
    places.forEach((vector, p) => addGated(reports[line < 5 ? 5 + p : p], start, vector, gate));
  seats.forEach((places, n) => report(n, 0, places, gates[n]));
  PAIRS.forEach(([a, b], n) => {
    const gate = add(add(dense("pair_gate", [pairs[n]]), gates[a], 2), gates[b], 2);
    report(a, 64, rungs[n], gate);
  });
  const hidden = lines.map((line, n) =>
    relu(dense("hidden2", [relu(dense("hidden1", [line, reports[n]]))])),
  );
  const value = coarse + dense("value_head", [sum(bySide("value", hidden))], 0)[0];
  const lanes = hidden.map((line) => dense("policy", [line]));
  const scores = lanes.flatMap((lane) => STEPS.map((_, step) => lane[step < 24 ? step : step - 2]));
  return { value, scores };
}
