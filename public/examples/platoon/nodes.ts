export const [RADIO, CAN] = [1, 2];
/** On each vehicle's own bus. */
export const [CRUISE, ENGINE] = [2, 3];
export const PERIOD = 0.05;

export interface Measurement {
  gap: number;
  speed: number;
}
