import type { Complex } from "../../control/eigenvalues";
import { divide as quotient, times } from "../runtime/complex";

export const ZERO: Complex = [0, 0];
export const ONE: Complex = [1, 0];
export const add = (a: Complex, b: Complex): Complex => [a[0] + b[0], a[1] + b[1]];
export const subtract = (a: Complex, b: Complex): Complex => [a[0] - b[0], a[1] - b[1]];
export const scale = ([re, im]: Complex, factor: number): Complex => [re * factor, im === 0 ? 0 : im * factor];
export const conjugate = ([re, im]: Complex): Complex => [re, -im];
export const magnitude = ([re, im]: Complex): number => Math.hypot(re, im);

export const multiply = (a: Complex, b: Complex): Complex => [...times(a, b)];
export const divide = (a: Complex, b: Complex): Complex => [...quotient(a, b)];

export function squareRoot([re, im]: Complex): Complex {
  const larger = Math.sqrt((Math.hypot(re, im) + Math.abs(re)) / 2);
  const smaller = im === 0 ? 0 : Math.abs(im) / (2 * larger);
  const sign = im < 0 ? -1 : 1;
  return re >= 0 ? [larger, sign * smaller] : [smaller, sign * larger];
}

export const exponent = ([re, im]: Complex): Complex => scale([Math.cos(im), Math.sin(im)], Math.exp(re));
export const logarithm = ([re, im]: Complex): Complex => [Math.log(Math.hypot(re, im)), Math.atan2(im + 0, re)];
