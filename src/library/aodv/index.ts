export type { Aodv, AodvDelivery, AodvOptions, AodvRoute } from "./api";
export { aodv } from "./node";
