/** What a measurement told a filter. */
export interface Innovation {
  /** The measurement less its prediction. */
  residual: number[];
  /** The covariance S that the filter expected of the residual. */
  covariance: number[][];
  /** residualᵀ S⁻¹ residual. In a well-tuned filter its mean is the number of elements of the measurement. */
  normalisedSquare: number;
}

export interface KalmanFilter {
  /** The estimate of the state. Each step makes a new list, and you may set your own. */
  x: number[];
  /** The covariance of the estimate's error. */
  P: number[][];
  /** Moves the estimate one period on. `u` is needed if there is a B. `model` holds for this step only. */
  predict(u?: number[] | number, model?: { A?: number[][]; B?: number[][] | number[]; Q?: number[][] }): void;
  /** Corrects the estimate with the measurement `y`. `model` holds for this step only, and may be of another size. */
  update(y: number[] | number, model?: { C?: number[][] | number[]; R?: number[][] | number }): Innovation;
}

/** x[k+1] = f(x[k], u[k]) + w[k], where `u` is whatever `predict` is given. */
export interface MotionModel<Input = number[]> {
  f: (x: number[], u: Input) => number[];
  /** The Jacobian of `f` with respect to x. It is found numerically unless given. */
  F?: (x: number[], u: Input) => number[][];
  /** The covariance of w. */
  Q: number[][];
  /** The difference of two states, for the numerical Jacobian of an `f` that wraps an angle. a − b unless given. */
  residual?: (a: number[], b: number[]) => number[];
}

/** y = h(x) + v. */
export interface MeasurementModel {
  h: (x: number[]) => number[] | number;
  /** The Jacobian of `h`, with a row for each element of y. It is found numerically unless given. */
  H?: (x: number[]) => number[][] | number[];
  /** The covariance of v. */
  R: number[][] | number;
  /** The difference of two measurements, y − predicted unless given. Wrap angles into ±π here. */
  residual?: (y: number[], predicted: number[]) => number[];
}

export interface ExtendedKalmanFilter {
  /** The estimate of the state. Each step makes a new list, and you may set your own. */
  x: number[];
  /** The covariance of the estimate's error. */
  P: number[][];
  /** Moves the estimate one step on. `u` goes to the model's functions as it is, and may be undefined. */
  predict<Input>(u: Input, model: MotionModel<Input>): void;
  /** Corrects the estimate with the measurement `y`. Each update may have its own model and size. */
  update(y: number[] | number, model: MeasurementModel): Innovation;
}
