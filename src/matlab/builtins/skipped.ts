import { MatlabError } from "../error";
import type { Builtin } from "../host";
import { DUMMY_HANDLE, MatlabObject, type Value } from "../values";
import { Withheld } from "./withheld";

const words = (list: string): string[] => list.trim().split(/\s+/);

/** They draw when no result is asked for. Their results are data, for which no number may stand. */
const ANALYSES = words(`
  step impulse initial lsim bode bodemag margin nyquist nichols rlocus pzmap iopzmap sigma damp dstep dimpulse dbode
  stepinfo lsiminfo bandwidth allmargin freqz hist rose contour contourf cd dir ls whos which ver help
`);

/** Drawing and housekeeping, which cannot change a run. */
export const SKIPPED: ReadonlySet<string> = new Set([
  ...words(`
    figure plot plot3 subplot hold grid axis axes box title subtitle sgtitle xlabel ylabel zlabel legend xlim ylim zlim
    xticks yticks xticklabels yticklabels xline yline yyaxis plotyy linkaxes tiledlayout nexttile bar barh bar3 stairs
    stem area scatter scatter3 semilogx semilogy loglog errorbar histogram pie polar polarplot quiver quiver3 compass
    fplot ezplot mesh surf image imagesc imshow spy colorbar colormap caxis shading view zoom pan rotate3d daspect
    pbaspect line patch fill fill3 rectangle viscircles text gtext annotation animatedline addpoints clearpoints comet
    set get gca gcf gco groot findobj findall ishandle ishghandle ishold delete drawnow refresh close clf cla shg movegui
    uicontrol uimenu waitbar msgbox warndlg errordlg getframe movie print saveas savefig exportgraphics orient
    sgrid zgrid ngrid stepplot impulseplot bodeplot nyquistplot rlocusplot pzplot lsimplot ltiview sisotool rltool
    clc home pause format more beep echo diary sound profile dbstop dbclear rehash pack mlock munlock
    addpath rmpath path genpath savepath mkdir save xlswrite csvwrite dlmwrite writematrix writecell writetable
    fopen fclose fflush fwrite open_system close_system load_system save_system bdclose open edit doc truetime
  `),
  ...ANALYSES,
]);

const REFUSALS: [names: string, what: string, cure: string][] = [
  [
    "sim simset simget linmod linmod2 dlinmod linearize trim set_param get_param find_system add_block add_line delete_block delete_line new_system gcb gcbh gcs bdroot",
    "drives Simulink",
    "Remove the call. Tickloom runs the model itself, and a block's params can name variables.",
  ],
  [
    "syms sym solve dsolve subs simplify vpa laplace ilaplace ztrans iztrans jacobian matlabFunction",
    "needs symbolic algebra",
    "Work out the result beforehand, and write its numbers into the code.",
  ],
  [
    "load importdata xlsread csvread dlmread readmatrix readtable readcell textread textscan fscanf fgetl fgets fread fileread imread matfile",
    "reads a data file",
    "Write the values into a .m script, for example with mat2str, and run that.",
  ],
  ["input keyboard inputdlg questdlg ginput uigetfile", "waits for a person", "Assign the value in the code."],
  [
    "system dos unix mex loadlibrary calllib serial serialport tcpip tcpclient udp udpport",
    "reaches outside the simulation",
    "Remove the call, or write what it does as MATLAB or TypeScript code.",
  ],
  [
    "readfis evalfis quadprog linprog fmincon fminunc fsolve mpc hinfsyn pidtune sdpvar",
    "belongs to a toolbox",
    "Work out the result beforehand, or add a .m file of that name to the model.",
  ],
];

/** What Tickloom refuses when it is called. */
export const UNSUPPORTED: ReadonlyMap<string, { cause: string; cure: string }> = new Map(
  REFUSALS.flatMap(([names, what, cure]) =>
    words(names).map((name) => [name, { cause: `${name} ${what}, which Tickloom does not support.`, cure }] as const),
  ),
);

/** What `fopen` gives. */
export const DUMMY_FILE = 3;

function dummyOf(name: string): Value {
  if (ANALYSES.includes(name)) return new Withheld(name);
  return name === "fopen" ? DUMMY_FILE : name === "fclose" ? 0 : DUMMY_HANDLE;
}

export function skipping(name: string): Builtin {
  return (args, wanted, session) => {
    if ((name === "get" || name === "set") && args[0] instanceof MatlabObject) {
      throw new MatlabError({
        cause: `Tickloom does not support ${name} of a ${args[0].className}.`,
        cure: "Use a dot, as in sys.Ts.",
        isUnsupported: true,
      });
    }
    const warned = session.kept(SKIPPED, () => new Set<string>());
    if (!warned.has(name)) session.host.warn(`${name} is skipped: MATLAB code does no drawing or housekeeping here.`);
    warned.add(name);
    const dummy = dummyOf(name);
    return wanted === 0 ? undefined : wanted === 1 ? dummy : new Array<Value>(wanted).fill(dummy);
  };
}

export function refusing(details: { cause: string; cure: string }): Builtin {
  return () => {
    throw new MatlabError({ ...details, isUnsupported: true });
  };
}
