// What users' code imports from "tickloom" for control design. A released name stays for good.
export { c2d, expm } from "./exponential";
export { extendedKalmanFilter, kalmanFilter } from "./kalman";
export type { ExtendedKalmanFilter, Innovation, KalmanFilter, MeasurementModel, MotionModel } from "./kalman-api";
export { diag, eig, eye, inv, mmul, transpose } from "./matrix-tools";
export { dlqe, dlqr, lqe, lqr } from "./optimal";
export { place } from "./place";
