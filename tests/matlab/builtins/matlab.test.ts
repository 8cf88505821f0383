import { describe, expect, test, vi } from "vitest";
import { SKIPPED, UNSUPPORTED } from "../../../src/matlab/builtins/skipped";
import { run } from "../../support/matlab";
import { testErrors, testValues } from "./table";

describe("what Octave lacks or does otherwise, by MATLAB's rules and by theory", () => {
  testValues(String.raw`
    [round(3.14159, 2), round(1234, -2), round(0.012345, 2, 'significant')] → [3.14 1200 0.012]
    [wrapToPi(3 * pi / 2), wrapTo360(-90), mag2db(100), db2pow(30)] → [-pi/2 270 40 1000]
    [sum([1 2; 3 4], 'all'), mean([1 NaN 3], 'omitnan'), max([1 2; 3 4], [], 'all'), rms([3 -3])] → [10 2 4 3]
    [a, b, c] = unique([3 1 3]); x = [b; c] → [2; 1; 2; 1; 2]
    {sum(int8([100 100])), mean(int8([1 2])), idivide(int8(7), int8(2))} → {int8(127), 1.5, int8(3)}
    cov([1 2 3], [2 4 6]) → [1 2; 2 4]
    sscanf('x', '%d') → []
    [erfc(3) / 2.209049699858544e-5, qfunc(0)] → [1 0.5]
    [a, r] = cart2pol(0, 2); [p, q] = pol2cart(a, r); x = [a r p q] → [pi/2 2 0 2]
    bsxfun(@plus, [1 2], [10; 20]) → [11 12; 21 22]
    [f, L, P] = kalman(ss(0, [1 1], 1, 0), 4, 1); x = [L P f.A f.B] → [2 2 -2 1 2]
    union([], [2 1]) → [1 2]
    strcat('ab ', 'cd') → 'abcd'
    [contains('pump', 'UM', 'IgnoreCase', true), contains({'a', 'b'}, "b"), strcmp("a", 'a')] → [true false true true]
    {class(string(12)), char(string(12)), class(upper("a")), strlength("abc")} → {'string', '12', 'string', 3}
    sprintf('%d %s', 1.5, "text") → '1.500000e+00 text'
    sprintf('%s=%d, ', 'a', 1, 'b') → 'a=1, b='
    sprintf('%s', pi) → '3.141593e+00'
    {[1 2; 2 4] \ [1; 3], [1 3] / [1 2; 2 4], [1 2; 2 4]^-1} → {[Inf; -Inf], [Inf -Inf], inf(2)}
    g = tf(2, [1 -0.5], 0.1, 'Variable', 'z^-1'); x = [g.num{1}; g.den{1}] → [2 0; 1 -0.5]
    g = filt([0 1 2], [1 3]); x = [g.num{1}, g.den{1}, g.Ts] → [0 1 2 1 3 0 -1]
    g = filt(1, [1 3], 1); g.num = [4 5 6]; x = [g.num{1}; g.den{1}] → [4 5 6; 1 3 0]
    g = d2c(tf(1 - exp(-0.2), [1, -exp(-0.2)], 0.1)); x = [pole(g), dcgain(g), g.Ts] → [-2 1 0]
    g = d2c(tf([1 1], [1 -1], 2), 'tustin'); x = [g.num{1}; g.den{1}] → [0 1; 1 0]
    {logm([2 1; 0 2]), logm([cos(2), sin(2); -sin(2), cos(2)])} → {[log(2) 0.5; 0 log(2)], [0 2; -2 0]}
    [1 1 2] \ 4 → [0; 0; 2]
    [Phi, Gamma] = c2d([0 1; 0 0], [0; 1], 0.5); x = [Phi Gamma] → [1 0.5 0.125; 0 1 0.5]
    d = c2d(ss(0, 1, 1, 0, 'InputDelay', 0.23), 0.1); x = [d.A d.B; d.C d.InputDelay] → [1 0.03 0.07; 0 0 1; 1 0 2]
    s = tf('s'); d = c2d(exp(-0.03 * s) / s, 0.1); x = [d.num{1}, d.den{1}, d.InputDelay] → [0.07 0.03 1 -1 1]
    z = tf('z', 0.1); g = feedback(z^-1, 0.5); x = [pole(g), g.Ts] → [-0.5 0.1]
    g = tf(1, [1 1]); h = g; h.den = {[1 2]}; x = [pole(g), pole(h)] → [-1 -2]
    [A, B, C, D] = tf2ss([2 3], [1 4 5]); x = [A B; C D] → [-4 -5 1; 1 0 0; 2 3 0]
    [a, b] = ss2tf([0 1; -5 -4], [0; 1], eye(2), [0; 0]); x = [a; b] → [0 0 1; 0 1 0; 1 4 5]
    [a, b] = tfdata(pid(2, 3, 4), 'v'); x = [a; b] → [4 2 3; 0 1 0]
    [a, b] = pade(2, 2); x = [a; b] → [1 -3 3; 1 3 3]
    [dcgain(tf(1, [1 0])), dcgain(tf([2 0], [1 1 0])), evalfr(tf(1, [1 1]), 1i)] → [Inf, 2, 0.5 - 0.5i]
    [X, K] = idare(1, 1, 1, 1, [], []); x = [X K] → [1 + sqrt(5), sqrt(5) - 1] / 2
    [X, K, L] = icare(1, 1, 3, 1); x = [X K L] → [3 3 -2]
    lqi(ss(-1, 1, 1, 0), [0 0; 0 1], 1) → [sqrt(3) - 1, -1]
  `);

  // With Qd = 1, Nd = 1/2 and Rd = 4/3, Riccati's equation is (S + 1/2)² = S + 4/3.
  testValues("[K, S] = lqrd(0, 1, 1, 1, 1); x = [K S] → [1 / (sqrt(13 / 12) + 0.5), sqrt(13 / 12)]");
});

describe("wrong arguments", () => {
  testErrors(String.raw`
    zeros(1e9) → too large
    zeros(2, 2, 2) → more than two dimensions
    sqrt({1}) → In sqrt, a 1×1 cell stands where a number or a matrix is needed.
    abs(1, 2) → abs takes 1 argument, but is given 2.
    [a, b] = sum(1) → sum gives 1 result
    sort([2 1], 'upward') → 'upward' is no option
    mod([1 2], [1 2 3]) → do not fit
    reshape(1:5, 2, []) → does not fill
    d2c(tf(1, [1 0.5], 1)) → at or below 0
    typecast(uint8([1 2 3]), 'uint16') → a multiple of 2 bytes
    datestr(730000, 'dddd') → 'dddd' in a date
    tf(1, [1 1], 0, 'Variable', 'z^-1') → continuous
    chol([1 2; 2 1]) → not positive definite
    eig([1 NaN; 2 3]) → NaN or Inf
    cellfun(@(x) [x x], {1}) → not one number
    m = containers.Map(); m('a') → no key
    normrnd(0, -1) → no distribution
    tf(1, [1 1], 0.1) + tf(1, [1 1]) → sample times
    feedback(tf(1, [1 1], 'InputDelay', 1), 1) → with a delay
    acker(eye(2), [1; 0], [-1 -2]) → In acker, A and B are not controllable
    y = step(tf(1, [1 1])); if max(y) > 1, end → result of the skipped step
    [~, margin_] = margin(tf(1, [1 1])); for k = 1:length(margin_), end → result of the skipped margin
  `);
});

test("dividing by a singular matrix warns, unless that is turned off", () => {
  const divide = "A = ones(2); A \\ [1; 2]; [1 2] / A; A^-1; inv(A); mldivide(A, A);";
  expect(run(divide).warnings).toEqual(new Array(5).fill(expect.stringContaining("singular")));
  expect(run(`warning('off', 'MATLAB:singularMatrix'); ${divide}`).warnings).toEqual([]);
});

test("values are printed in the short format", () => {
  const { printed } = run("disp(3), disp('a'), x = pi, v = [1 20], s.a = 'b', fprintf(2, '%d\\n', 4)");
  expect(printed).toBe("     3\na\nx = 3.1416\nv =\n     1    20\ns =\n    a: 'b'\n4\n");
});

test("drawing and files are skipped, with one warning for each name", () => {
  const { warnings, printed } = run("h = plot(1); plot(2); hold on; f = fopen('a', 'w'); fprintf(f, 'lost');");
  expect([printed, ...warnings.map((text) => text.split(" ")[0])]).toEqual(["", "plot", "hold", "fopen"]);
});

test("a dummy handle takes what drawing code does to it", () => {
  const { get } = run(`
    ax = gca; ax.FontSize = 12; ax.XAxis.Color = 'r'; ax.XLim(2) = 5;
    place = get(gcf, 'Position'); set(gcf, 'Position', [place(3), ax.XLim(1)]);
    h = zeros(1, 2); h(2) = plot(1); h(2).LineWidth = 2;
  `);
  expect(get("h ~= 0")).toEqual([0, 1]);
});

test("no try catches a call that is refused", () => {
  expect(() => run("try, sim('model'); catch, end")).toThrow(UNSUPPORTED.get("sim").cause);
  expect([...SKIPPED].filter((name) => UNSUPPORTED.has(name))).toEqual([]);
});

test("a warning is formatted, unless it is turned off", () => {
  const { warnings } = run(
    "warning('a:b', 'level %d', 3); warning('off', 'a:b'); warning('a:b', 'again'); warning('50%')",
  );
  expect(warnings).toEqual(["level 3", "50%"]);
});

test("random numbers have their distributions' means and variances", () => {
  let state = 1;
  const random = vi.spyOn(Math, "random").mockImplementation(() => (state = (state * 48271) % 2147483647) / 2147483647);
  const { get } = run("rng(1); rand('state', 0); n = 4000; m = @(x) [mean(x), var(x)];");
  const laws = {
    "rand(1, n)": [0.5, 1 / 12],
    "normrnd(5, 2, 1, n)": [5, 4],
    "poissrnd(3, 1, n)": [3, 3],
    "exprnd(2, 1, n)": [2, 4],
    "randi([1 6], 1, n)": [3.5, 35 / 12],
  };
  for (const [draw, moments] of Object.entries(laws))
    get(`m(${draw})`).forEach((moment, at) => expect(Math.abs(moment / moments[at] - 1), draw).toBeLessThan(0.12));
  expect(get("sort(randperm(4))")).toEqual([1, 2, 3, 4]);
  random.mockRestore();
});
