import { rayleighFading } from "tickloom";

export default rayleighFading({ exponent: 3.5 });
