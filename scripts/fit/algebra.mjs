export function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Adds `scale` times `vector` to `target`, in place. */
export function addScaled(target, vector, scale) {
  for (let i = 0; i < target.length; i++) target[i] += scale * vector[i];
  return target;
}

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

const REMEMBERED_STEPS = 12;
const TOLERANCE = 1e-6;

/** L-BFGS. `loss(x, gradient)` returns the loss at x, and adds its gradient to the zeros that it is given. */
export function minimise(loss, start, iterations = 200) {
  const at = (x) => {
    const gradient = new Float64Array(x.length);
    return { x, gradient, value: loss(x, gradient) };
  };
  const steps = [];
  let here = at(Float64Array.from(start));
  for (let done = 0; done < iterations; done++) {
    const direction = descent(here.gradient, steps);
    const slope = dot(direction, here.gradient);
    let next;
    for (let size = 1; size > 1e-9; size /= 2) {
      next = at(addScaled(here.x.slice(), direction, size));
      if (next.value <= here.value + 1e-4 * size * slope) break;
    }
    const gain = here.value - next.value;
    if (!(gain > 0)) break;
    const s = addScaled(next.x.slice(), here.x, -1);
    const y = addScaled(next.gradient.slice(), here.gradient, -1);
    if (dot(s, y) > 0) steps.push({ s, y });
    if (steps.length > REMEMBERED_STEPS) steps.shift();
    here = next;
    if (gain < TOLERANCE * Math.abs(here.value)) break;
  }
  return here.x;
}

/** The two-loop recursion. In a step, `s` is how the position changed, and `y` how the gradient did. */
function descent(gradient, steps) {
  const direction = gradient.map((value) => -value);
  const shares = steps.toReversed().map(({ s, y }) => {
    const share = dot(s, direction) / dot(s, y);
    addScaled(direction, y, -share);
    return share;
  });
  const last = steps.at(-1);
  const scale = last ? dot(last.s, last.y) / dot(last.y, last.y) : dot(gradient, gradient) ** -0.5;
  for (let i = 0; i < direction.length; i++) direction[i] *= scale;
  for (const { s, y } of steps) addScaled(direction, s, shares.pop() - dot(y, direction) / dot(s, y));
  return direction;
}

/** Logistic regression with L2. A row is `{ x, y, weight }`, and y may be a share. The first of x is not penalised. */
export function fitLogistic(rows, penalty) {
  return minimise((weights, gradient) => {
    let loss = 0;
    for (const { x, y, weight } of rows) {
      const logOdds = dot(weights, x);
      loss += weight * logisticLoss(logOdds, y);
      addScaled(gradient, x, weight * (sigmoid(logOdds) - y));
    }
    for (let i = 1; i < weights.length; i++) {
      loss += (penalty / 2) * weights[i] ** 2;
      gradient[i] += penalty * weights[i];
    }
    return loss;
  }, new Float64Array(rows[0].x.length));
}

export const sigmoid = (logOdds) => 1 / (1 + Math.exp(-logOdds));

/** Cross-entropy, in a form that does not overflow. */
export const logisticLoss = (logOdds, outcome) =>
  Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds))) - outcome * logOdds;

export function unit(vector) {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

const POWER_ITERATIONS = 40;

/** Orthogonal directions that span the `count` in which the weighted vectors vary most. */
export function principalAxes(vectors, weights, count) {
  const covariance = Array.from(vectors[0], () => new Float32Array(vectors[0].length));
  vectors.forEach((vector, v) => {
    for (let i = 0; i < vector.length; i++) addScaled(covariance[i], vector, weights[v] * vector[i]);
  });
  const axes = covariance.slice(0, count);
  for (let done = 0; done < POWER_ITERATIONS; done++) {
    axes.forEach((axis, i) => {
      const next = Float32Array.from(covariance, (row) => dot(row, axis));
      for (const earlier of axes.slice(0, i)) addScaled(next, earlier, -dot(next, earlier));
      axes[i] = unit(next);
    });
  }
  return axes;
}
