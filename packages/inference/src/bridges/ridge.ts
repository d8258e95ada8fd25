import { type Matrix, type Products, rowsOf } from "./matrix.js";

/** A ridge regression. It keeps only sums, so its memory does not grow with the samples. */
export class Ridge {
  private samples = 0;
  private gram?: Matrix;
  private readonly moments: Matrix[] = [];

  constructor(private readonly products: Products) {}

  /** Takes in a sample from each row. Several matrices of targets are as many regressions, which share their inputs. */
  async add(inputs: Matrix, ...targets: Matrix[]): Promise<void> {
    this.gram = accumulate(this.gram, await this.products.transposeTimes(inputs, inputs));
    for (const [i, each] of targets.entries())
      this.moments[i] = accumulate(this.moments[i], await this.products.transposeTimes(inputs, each));
    this.samples += rowsOf(inputs);
  }

  /** The weights that take a row of inputs to its targets, with `penalty` per sample on their squares. */
  async solve(penalty: number): Promise<Matrix> {
    return (await this.solveEach(penalty).next()).value!;
  }

  /** The same for each matrix of targets in turn. */
  async *solveEach(penalty: number): AsyncGenerator<Matrix, undefined> {
    const { gram, products } = this;
    if (!gram) throw new Error("A regression needs samples.");
    const size = gram.columns;
    const penalised = Float64Array.from(gram.values);
    for (let i = 0; i < size; i++) penalised[i * size + i]! += penalty * this.samples;
    // The two factors are applied in turn. Their product, the inverse itself, is too ill-conditioned for 32 bits.
    const factor = { values: Float32Array.from(invertLower(cholesky(penalised, size), size)), columns: size };
    for (const moments of this.moments) yield products.transposeTimes(factor, await products.times(factor, moments));
  }
}

function accumulate(sum: Matrix | undefined, term: Matrix): Matrix {
  if (!sum) return term;
  const [total, added] = [sum.values, term.values];
  for (let i = 0; i < total.length; i++) total[i]! += added[i]!;
  return sum;
}

/** Overwrites the lower triangle of a positive definite matrix with L, where the matrix is L times its transpose. */
function cholesky(a: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = a[i * size + j]!;
      for (let k = 0; k < j; k++) rest -= a[i * size + k]! * a[j * size + k]!;
      a[i * size + j] = i === j ? Math.sqrt(rest) : rest / a[j * size + j]!;
    }
  }
  return a;
}

function invertLower(lower: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const diagonal = lower[i * size + i]!;
    inverse[i * size + i] = 1 / diagonal;
    for (let k = 0; k < i; k++) {
      const weight = lower[i * size + k]! / diagonal;
      for (let j = 0; j <= k; j++) inverse[i * size + j]! -= weight * inverse[k * size + j]!;
    }
  }
  return inverse;
}
