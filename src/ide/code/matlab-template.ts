import { functionNameOf } from "../../model/matlab-values";

/** What a new .m file holds, when a block's param names it. */
export function matlabTemplate(file: string, param: string): string {
  const name = functionNameOf(file);
  if (param === "init") {
    return `function ${name}(arg)
ttInitKernel('prioFP');

% A job every 10 ms.
ttCreatePeriodicTask('control', 0, 0.01, @control, struct('u', 0));

function [exectime, data] = control(segment, data)
switch segment
  case 1
    data.u = 5 * (ttAnalogIn(1) - ttAnalogIn(2));
    exectime = 0.002;
  case 2
    ttAnalogOut(1, data.u);
    exectime = -1;
end
`;
  }
  if (param !== "pathLoss") return `function y = ${name}(u)\ny = u;\n`;
  return `function power = ${name}(transmitPower, node1, x1, y1, node2, x2, y2, time)
% The watts that arrive at node2. Nodes count from 0.
power = transmitPower / (sqrt((x1 - x2)^2 + (y1 - y2)^2) + 1)^3.5;
`;
}
