import { describe } from "vitest";
import { testValues } from "./table";

// The expected values are GNU Octave's, with its control package.

describe("elementwise", () => {
  testValues(String.raw`
    round([-2.5 -0.5 0.5 1.5 2.4]) → [-3 -1 1 2 2]
    [mod(-1, 3), mod(1, -3), rem(-1, 3), mod(5, 0), mod(5.5, 2), mod(0.3, 0.1)] → [2 -2 -1 5 1.5 0]
    mod([1 2 3; 4 5 6], [2; 4]) → [1 0 1;0 1 2]
    mod(int8(-7), 3) → int8(2)
    [gcd(12, -18), lcm(4, 6), factorial(5), nchoosek(10, 3), nthroot(-27, 3), hypot(3, 4)] → [6 12 120 120 -3 5]
    sqrt([-4 9 3+4i]) → [0+2i 3 2+1i]
    [log(-1), log10(-100), log2(8), exp(1i * pi / 3)] → [0+3.1415926536i 2+1.3643763538i 3 0.5+0.86602540378i]
    [sin(1+2i), cos(1+2i), tan(1+2i), sinh(1+2i), cosh(1+2i), tanh(1+2i)] → [3.1657785132+1.9596010414i 2.032723007-3.0518977992i 0.03381282608+1.0147936161i -0.48905625904+1.4031192506i -0.64214812472+1.0686074214i 1.1667362572-0.24345820119i]
    [asin(1+2i), acos(1+2i), atan(1+2i), asinh(1+2i), acosh(0.5), atanh(1+2i)] → [0.42707858639+1.5285709195i 1.1437177404-1.5285709195i 1.3389725223+0.40235947811i 1.4693517444+1.0634400236i 0+1.0471975512i 0.17328679514+1.1780972451i]
    [sind(180), cosd(90), tand(45), asind(0.5), atan2d(-1, -1), rad2deg(pi), atan2(0, -1)] → [0 0 1 30 -135 180 3.1415926536]
    [abs(3-4i), angle(-1), real(2+1i), imag(2+3i), conj(1+1i), sign(-2), fix(-2.7)] → [5 3.1415926536 2 3 1-1i -1 -2]
    [gamma(0.5), gamma(-1.5), erf(0.3), erf(-4), nextpow2(100)] → [1.7724538509 2.3632718012 0.32862675946 -0.99999998458 7]
    [eps(1000), eps(0.1)] * 2^52 → [512 0.0625]
    [bitand(12, 10), bitor(12, 10), bitxor(12, 10), bitshift(1, 40), bitshift(12, -2), bitget(5, 3), bitset(8, 1)] → [8 14 6 1.0995116278e+12 3 1 9]
    [bitshift(uint8(255), 1), bitcmp(uint8(5))] → uint8([254 250])
    [isnan([1 NaN]), isinf([-Inf 0]), isfinite([1 Inf]), xor([1 1], [0 2]), isprime([1 7 9])] → [false true true false true false true false false true false]
    abs(int8(-128)) → int8(127)
  `);
});

describe("classes", () => {
  testValues(String.raw`
    int8([-200 -2.5 2.5 NaN 200]) → int8([-128 -3 3 0 127])
    uint16(70000) → uint16(65535)
    single(0.1) → single(0.10000000149)
    logical([2 0]) → [true false]
    char([104 105]) → 'hi'
    char('a', 'bcd') → ['a  '; 'bcd']
    char({'ab', 'c'}) → ['ab'; 'c ']
    [intmax('int16'), intmin('int16')] → int16([32767 -32768])
    [isa(1, 'numeric'), isa(true, 'numeric'), isa(int8(1), 'integer'), isreal(1i), iscellstr({'a'}), ischar([])] → [true false true false true false]
    cast(3.7, 'uint8') → uint8(4)
  `);
});

describe("shapes", () => {
  testValues(String.raw`
    zeros(2, 3, 'int32') → int32([0 0 0;0 0 0])
    ones([1 2]) → [1 1]
    eye(2, 3) → [1 0 0;0 1 0]
    true(1, 2) → [true true]
    zeros(-1, 2) → zeros(0, 2)
    linspace(0, 1, 5) → [0 0.25 0.5 0.75 1]
    logspace(0, 2, 3) → [1 10 100]
    [size(zeros(2, 3), 2), size(1, 3), length(zeros(0, 3)), numel('abc'), ndims(1)] → [3 1 0 3 2]
    reshape(1:6, [], 2) → [1 4;2 5;3 6]
    repmat([1 2], 2, 2) → [1 2 1 2;1 2 1 2]
    repmat('ab', 1, 2) → 'abab'
    repmat({1}, 1, 2) → {1, 1}
    cat(1, [1 2], [3 4]) → [1 2;3 4]
    [fliplr([1 2; 3 4]), flipud([1 2; 3 4]), rot90([1 2; 3 4]), flip([1; 2])] → [2 1 3 4 2 4 2;4 3 1 2 1 3 1]
    circshift(1:4, 1) → [4 1 2 3]
    circshift([1 2; 3 4; 5 6], [-1 1]) → [4 3;6 5;2 1]
    diag([1 2], 1) → [0 1 0;0 0 2;0 0 0]
    diag([1 2 3; 4 5 6], 1) → [2;6]
    [triu(ones(2)), tril(ones(2), -1)] → [1 1 0 0;0 1 1 0]
    blkdiag(1, [2 3], [4; 5]) → [1 0 0 0;0 2 3 0;0 0 0 4;0 0 0 5]
    kron([1 2; 3 4], [1 -1]) → [1 -1 2 -2;3 -3 4 -4]
    toeplitz([1 2 3]) → [1 2 3;2 1 2;3 2 1]
    [a, b] = meshgrid(1:2, 3:5); x = [a b] → [1 2 3 3;1 2 4 4;1 2 5 5]
    [a, b] = ind2sub([2 3], 4); x = [a, b, sub2ind([2 3], 1, 3)] → [2 2 5]
  `);
});

describe("reductions", () => {
  testValues(String.raw`
    [sum([1 2; 3 4]), sum([1 2; 3 4], 2)', sum([]), prod([]), sum([true true]), sum([1i 2])] → [4 6 3 7 0 1 2 2+1i]
    sum(zeros(0, 3)) → [0 0 0]
    [prod([1i 2 3i]), mean([1 2 6]), median([4 1 3 2]), mode([3 1 3 1 2]), var([1 2 6]), std([1 2 6], 1)] → [-6 3 2.5 1 7 2.1602468995]
    std([1 2; 4 8], 0, 2) → [0.70710678119;2.8284271247]
    [a, b] = max([3 9 4; 8 1 4]); x = [a; b] → [8 9 4;2 1 1]
    [a, b] = min([3 9 4; 8 1 4], [], 2); x = [a b] → [3 1;1 2]
    [max([1 NaN 3]), min(NaN, 2), max([NaN NaN]), max([1 -3i]), max([1 5], 3)] → [3 2 NaN 0-3i 3 5]
    max([]) → zeros(0, 0)
    [any([0 0; 0 1]), all([1 0; 1 1], 2)', any([]), all([])] → [false true false true false true]
    [cumsum([1 2; 3 4]), cumsum([1 2; 3 4], 2), cumprod([2; 3]), cummax([2; 1])] → [1 2 1 3 2 2;4 6 3 7 6 2]
    [diff([1 4 9 16], 2), trapz([0 1 3], [1 2 2]), nnz([0 2 3]), dot([1 2], [3; 4]), cross([1 0 0], [0 1 0])] → [2 2 5.5 2 11 0 0 1]
  `);
});

describe("sets", () => {
  testValues(String.raw`
    [a, b] = sort([5 2 NaN 5 1], 'descend'); x = [a; b] → [NaN 5 5 2 1;3 1 4 2 5]
    sort([3 1; 2 4], 2) → [1 3;2 4]
    sort({'b', 'a', 'B'}) → {'B', 'a', 'b'}
    sort('hello') → 'ehllo'
    [a, b] = sortrows([2 1; 1 5; 2 3], [1 -2]); x = [a b] → [1 5 2;2 3 3;2 1 1]
    [find([0 1 1 1], 2), find([0 1 1], 1, 'last')] → [2 3 3]
    find([0 1; 1 0]) → [2;3]
    find([0 0]) → zeros(1, 0)
    [a, b, c] = find([0 5; 7 0]); x = [a b c] → [2 1 7;1 2 5]
    unique([3 1 3 NaN NaN]) → [1 3 NaN NaN]
    unique([3 1 3], 'stable') → [3 1]
    unique([1 2; 0 5; 1 2], 'rows') → [0 5;1 2]
    unique({'b', 'a', 'b'}) → {'a', 'b'}
    [a, b] = ismember([1 5 2], [2 1]); x = [a b] → [1 0 1 2 0 1]
    [ismember('fan', {'pump', 'fan'}), ismember({'a', 'z'}, {'a'}), ismember(1, []), ismember('a', 'abc')] → [true true false false true]
    [union([3 1], [2 3]), intersect(1:4, [4 2]), setdiff(1:4, 2), setxor([1 2], [2 3])] → [1 2 3 2 4 1 3 4 1 3]
    [a, b, c] = intersect([5 1 3], [3 5]); x = [a(:) b(:) c(:)] → [3 3 1;5 1 2]
    setdiff({'a', 'b'}, {'a'}) → {'b'}
  `);
});

describe("text", () => {
  testValues(String.raw`
    [strcmp('a', 'a'), strcmp(1, 'a'), strcmpi('Go', 'gO'), strncmp('abc', 'abd', 2), strcmp({'a', 'b'}, 'b')] → [true false true true false true]
    strcat({'a ', 'b'}, 'c') → {'a c', 'bc'}
    [strfind('aaa', 'aa'), strfind('a', 'b')] → [1 2]
    strrep('a-b-c', '-', '$&') → 'a$&b$&c'
    strsplit('a,b,,c', ',') → {'a', 'b', 'c'}
    strsplit('a b') → {'a', 'b'}
    strjoin({'a', 'b'}, ', ') → 'a, b'
    [a, b] = strtok('  one two'); x = {a, b} → {'one', ' two'}
    [strtrim('  a '), upper('b'), lower('C'), blanks(2), deblank(' d ')] → 'aBc   d'
    [startsWith('pump1', 'pump'), endsWith('pump1', 'p'), isspace('a b')] → [true false false true false]
    regexp('a12b3', '\d+', 'match') → {'12', '3'}
    regexp('a12b3', '\d+') → [2 5]
    t = regexp('k=12', '(\w)=(\d+)', 'tokens', 'once'); x = t{2} → '12'
    regexp('a, b', ',\s*', 'split') → {'a', 'b'}
    regexprep('ab12', '([a-z]+)(\d+)', '$2-$1') → '12-ab'
  `);
});

describe("formatting", () => {
  testValues(String.raw`
    sprintf('%d|%5.2f|%s|%03d|%g|%e|%%', 42, 2.345678, 'ok', 7, 0.00001, 1500) → '42| 2.35|ok|007|1e-05|1.500000e+03|%'
    sprintf('%d,', [1 2; 3 4]) → '1,3,2,4,'
    sprintf('%-5d|%+d|% d|%05.1f|%x|%X|%o|%c%c', 1, 2, 3, -2.26, 255, 255, 8, 'ab') → '1    |+2| 3|-02.3|ff|FF|10|ab'
    sprintf('%g %g %g %g %G', 100000, 1000000, 0.0001, 123.456789, 1e-10) → '100000 1e+06 0.0001 123.457 1E-10'
    sprintf('%f %d %5g', Inf, -Inf, NaN) → 'Inf -Inf   NaN'
    sprintf('%*d|%.2s|%5s|', 4, 7, 'abc', 'x') → '   7|ab|    x|'
    sprintf('%s|%d|', 'a', []) → 'a||'
    sprintf('%d ', 'ab') → '97 98 '
    sprintf('%s', 65) → 'A'
    double(sprintf('a\tb\\n\n')) → [97 9 98 92 110 10]
    [num2str(0.1), '|', num2str(pi), '|', num2str(-1234.5678), '|', num2str(100000), '|', num2str(1e-5), '|', num2str(true)] → '0.1|3.1416|-1234.5678|100000|1e-05|1'
    [num2str(pi, 8), '|', num2str(2.5, '%6.2f'), '|', num2str(1 - 2i), '|', num2str(123456.789), '|', int2str(2.5)] → '3.1415927|2.50|1-2i|123456.789|3'
    sprintf('%.0f %.0f %.0f %.2f %.2e %.2g %.1f %#x %.1f', 0.5, 2.5, 3.5, 0.125, 1.125, 12.5, 0.45, 255, -0) → '0 2 4 0.12 1.12e+00 12 0.5 0xff -0.0'
    {num2str(1.03125), num2str([-10 2]), num2str([-1 -2]), num2str([-1.5 2])} → {'1.0312', '-10   2', '-1 -2', '-1.5           2'}
    {strrep('aaa', 'aa', 'b'), strrep('abab', 'b', ''), strrep('a', '', 'b')} → {'bb', 'aa', 'a'}
    {datestr(730000.75), datestr([2020 2 3 4 5 6], 'yyyy-mm-dd HH:MM:SS.FFF')} → {'02-Sep-1998 18:00:00', '2020-02-03 04:05:06.000'}
    {typecast(single(1), 'uint32'), typecast(uint8([1; 2; 3; 4]), 'int16')} → {uint32(1065353216), int16([513; 1027])}
    m = containers.Map('KeyType', 'int32', 'ValueType', 'any'); m(2) = 1; x = [keys(m), {m.Count}] → {int32(2), uint64(1)}
    {fft([1 2 3 4]), fft([1; 2; 3]), fft([1 2; 3 5], [], 2)} → {[10, -2+2i, -2, -2-2i], [6; -1.5 + sqrt(-0.75); -1.5 - sqrt(-0.75)], [3 -1; 8 -2]}
    y = ifft(fft([1 5 2], 5)); x = {y, isreal(y)} → {[1 5 2 0 0], true}
    [L, U, P] = lu([1 2; 3 4]); [M, ~] = lu([1 2; 3 4]); x = {L, U, P, M} → {[1 0; 1/3 1], [3 4; 0 2/3], [0 1; 1 0], [1/3 1; 1 0]}
    [Q, R] = qr([3; 4]); [q, r] = qr([3; 4], 0); x = {Q, R, q, r} → {[-0.6 -0.8; -0.8 0.6], [-5; 0], [-0.6; -0.8], -5}
    num2str([1 2 3]) → '1  2  3'
    num2str([1 10; 100 5]) → ['  1   10'; '100    5']
    num2str([1.5 2.25]) → '1.5        2.25'
    [mat2str([1 2.5; -3 4]), mat2str(pi, 4), mat2str([true false])] → '[1 2.5;-3 4]3.142[true false]'
    [dec2bin(5, 4), dec2hex(255)] → '0101FF'
    [bin2dec('101'), hex2dec('fF')] → [5 255]
    sscanf('010 0x1F 9', '%i') → [8; 31; 9]
    strcmp({'ab'; 'cd'}, ['ab'; 'xx']) → [true; false]
    sscanf('network:12', 'network:%d') → 12
    sscanf('DLtimer:pump', 'DLtimer:%s') → 'pump'
    sscanf('1.5, -2e1, 3', '%f,') → [1.5;-20;3]
    sscanf('1 2 3 4', '%d', [2 2]) → [1 3;2 4]
    sscanf('ab7', '%[a-z]%d') → [97;98;7]
    str2double({'2.5e-1', 'abc', '-Inf', '1+2i', ' 1,000 ', '', '3i'}) → [0.25 NaN -Inf 1+2i 1000 NaN 0+3i]
    str2num('1 2; 3 4') → [1 2;3 4]
  `);
});

describe("collections", () => {
  testValues(String.raw`
    cell(1, 2) → {zeros(0, 0), zeros(0, 0)}
    s = struct('a', {1, 2}, 'b', 3); x = [s.a, s.b] → [1 2 3 3]
    size(struct('a', {})) → [0 0]
    fieldnames(rmfield(struct('a', 1, 'b', 2), 'a')) → {'b'}
    isfield(struct('a', 1), {'a', 'b'}) → [true false]
    getfield(setfield(struct('a', 1), 'b', 'c', 5), 'b', 'c') → 5
    struct2cell(cell2struct({1; 'x'}, {'a', 'b'}, 1)) → {1; 'x'}
    cell2mat({1, [2 3]; 4, [5 6]}) → [1 2 3;4 5 6]
    num2cell([1 2]) → {1, 2}
    cellfun(@numel, {'ab', [], 1:3}) → [2 0 3]
    cellfun('isempty', {1, []}) → [false true]
    cellfun(@(a, b) [a b], {1, 2}, {3, 4}, 'UniformOutput', false) → {[1 3], [2 4]}
    [a, b] = arrayfun(@(k) max([k 2]), [1; 3]); x = [a b] → [2 2;3 1]
    structfun(@(v) 2 * v, struct('a', 1, 'b', 2)) → [2;4]
    [a, b] = deal(1, 2); x = [a b] → [1 2]
    [isequal('a', 97), isequal({1, 'a'}, {1, 'a'}), isequal(struct('a', 1, 'b', 2), struct('b', 2, 'a', 1)), isequal(NaN, NaN), isequal(1, 1, 2)] → [true true true false false]
    m = containers.Map({'b', 'a'}, [1 2]); m('c') = 3; remove(m, 'b'); x = [keys(m), values(m)] → {'a', 'c', 2, 3}
    m = containers.Map('KeyType', 'double', 'ValueType', 'any'); n = m; n(10) = 1; n(9) = 2; x = [cell2mat(m.keys()), m.isKey(3), length(m)] → [9 10 0 2]
  `);
});

describe("polynomials", () => {
  testValues(String.raw`
    [poly([-1+2i, -1-2i, -3]), poly([1 2; 3 4])] → [1 5 11 15 1 -5 -2]
    sort(roots([1 -3 2 0])) → [0;1;2]
    roots([1 2 5]) → [-1+2i;-1-2i]
    [polyval([1 2 3], [0 2 1i]), polyder([1 2 3]), polyint([2 2]), conv([1 2], [1 3])] → [3 11 2+2i 2 2 1 2 0 1 5 6]
    [a, b] = deconv([1 5 7], [1 2]); x = [a b] → [1 3 0 0 1]
    polyfit(0:3, [1 2 5 11], 2) → [1.25 -0.45 1.05]
    [interp1([0 1 3], [0 10 0], [0.5 2 3 4]), interp1([0 1], [0 2], 3, 'linear', 'extrap'), interp1([0 1], [4 2], 0.7, 'previous')] → [5 5 0 NaN 6 4]
    [a, b] = filter([1 2], [2 -1 0.5], [1 0 0 3], [1 1]); x = [a b'] → [1.5 2.75 1 1.3125 3.40625 -0.328125]
  `);
});

describe("linear algebra", () => {
  testValues(String.raw`
    [inv([1 2; 3 4]), inv([1i 2; 3 4]), [1 2; 3 4]^-2, [1 2; 3 4]^3] → [-2 1 -0.46153846154-0.30769230769i 0.23076923077+0.15384615385i 5.5 -2.5 37 54;1.5 -0.5 0.34615384615+0.23076923077i 0.076923076923-0.11538461538i -3.75 1.75 81 118]
    [[1 2; 3 4] \ [5; 6], [1 1; 1 2; 1 3] \ [1; 2; 2]] → [-4 0.66666666667;4.5 0.5]
    [det([1 2; 3 4]), rank([1 2; 2 4]), trace([1 2; 3 4]), cond([1 2; 3 4]), rank([1 2 3])] → [-2 1 5 14.933034374 1]
    [norm([1 2; 3 4]), norm([1 2; 3 4], 1), norm([1 2; 3 4], inf), norm([1 2; 3 4], 'fro'), norm([1 -2 3], 3), norm([1i 2; 3 4])] → [5.4649857042 6 7 5.4772255751 3.3019272489 5.3059350201]
    pinv([1 2 3; 2 4 6]) → [0.014285714286 0.028571428571;0.028571428571 0.057142857143;0.042857142857 0.085714285714]
    chol([4 2; 2 3]) → [2 1;0 1.4142135624]
    [eig([1 2; 3 4]), eig([0 1; -2 -3]), eig([2 1; 1 2]), eig([0 1; -5 -2]), eig([3 1; 0 1])] → [-0.37228132327 -1 1 -1+2i 3;5.3722813233 -2 3 -1-2i 1]
    A = [0 1 0; 0 0 1; -5 -3 -2]; [V, D] = eig(A); x = V * D / V → [0 1+1.3969593283e-17i 0;0 0 1+9.5194481932e-18i;-5 -3-2.7939186567e-16i -2-9.5194481932e-17i]
    [V, D] = eig([2 1; 1 2]); x = [V D] → [-0.70710678119 0.70710678119 1 0;0.70710678119 0.70710678119 0 3]
    A = [1 2 3; 4 5 6]; [U, S, V] = svd(A); x = [U * S * V'; S; V' * V] → [1 2 3;4 5 6;9.5080320007 0 0;0 0.77286963567 0;1 0 0;0 1 0;0 0 1]
    [expm([0 1; -2 -0.5]), sqrtm([2 1; 1 2]), abs(null([1 2; 2 4]))] → [0.27619657703 0.55058174082 1.3660254038 0.36602540378 0.894427191;-1.1011634816 0.00090570661612 0.36602540378 1.3660254038 0.4472135955]
  `);
});

describe("systems", () => {
  testValues(String.raw`
    s = tf('s'); [a, b] = tfdata((s + 1) / (s^2 + 2 * s + 3) * 2 - 1, 'v'); x = [a; b] → [-1 0 -1;1 2 3]
    [a, b] = tfdata(feedback(tf(2, [1 1 0]), tf([1 1], [1 5])), 'v'); x = [a; b] → [0 0 2 10;1 6 7 2]
    [a, b] = tfdata(c2d(tf(1000, [1 1 0]), 0.006), 'v'); x = [a; b] → [0 0.017964053935 0.017928161741;1 -1.9940179641 0.99401796405]
    [a, b] = tfdata(c2d(tf([1 2], [1 1 3]), 0.1, 'tustin'), 'v'); x = [a; b] → [0.052009456265 0.0094562647754 -0.042553191489;1 -1.8770685579 0.90543735225]
    [a, b] = tfdata(c2d(ss([0 1; -3 -1], [0; 1], [2 1], 0), 0.1, 'tustin'), 'v'); x = [a; b] → [0.052009456265 0.0094562647754 -0.042553191489;1 -1.8770685579 0.90543735225]
    [a, b] = tfdata(c2d(tf([1 2], [1 1 3]), 0.1, 'foh'), 'v'); x = [a; b] → [0.051500983288 0.011066396266 -0.043582388979;1 -1.8763599322 0.90483741804]
    [a, b] = tfdata(c2d(tf([1 2], [1 1 3]), 0.1, 'prewarp', 5), 'v'); x = [a; b] → [0.053153982435 0.0098517283035 -0.043302254132;1 -1.8739885785 0.90354376343]
    [a, b] = tfdata(c2d(tf([1 2], [1 1 3]), 0.1, 'matched'), 'v'); x = [a; b] → [0 0.10473365393 -0.085748663352;1 -1.8763599322 0.90483741804]
    d = c2d(ss([0 1; -2 -0.5], [0; 3], [1 0], 0), 0.1); x = [d.a, d.b] → [0.99018093058 0.097216352338 0.014728604126;-0.19443270468 0.94157275441 0.29164905701]
    [a, b] = tfdata(feedback(ss(-1, 1, 2, 0.5), ss(-3, 1, 1, 2)), 'v'); x = [a; b] → [0.25 2 3.75;1 6.25 10.25]
    [a, b] = tfdata(series(ss(-1, 1, 2, 0.5), tf(1, [1 2])) + 3, 'v'); x = [a; b] → [3 9.5 8.5;1 3 2]
    [a, b] = tfdata(zpk(-1, [-2+1i, -2-1i], 3), 'v'); x = [a; b] → [0 3 3;1 4 5]
    [a, b] = tfdata(minreal(tf([1 1], [1 3 2])), 'v'); x = [a; b] → [0 1;1 2]
    pole(minreal(ss([-1 0; 0 -2], [1; 0], [1 1], 0))) → -1
    [dcgain(tf([1 4], [1 2])), dcgain(tf(1, [1 -0.5], 0.1)), dcgain(ss(-2, 1, 3, 1)), zero(ss([0 1; -3 -1], [0; 1], [2 1], 0))] → [2 2 2.5 -2]
    dcgain([tf(1, [1 1]), tf(3, [1 2]); 1, tf(1, [1 4])]) → [1 1.5;1 0.25]
    [ctrb([0 1; -2 -3], [0; 1]), obsv([0 1; -2 -3], [1 1])] → [0 1 1 1;1 -3 -2 -2]
  `);
});

describe("design", () => {
  testValues(String.raw`
    [place([0 1; -2 -0.5], [0; 3], [-3+2i, -3-2i]), acker([0 1; 0 0], [0; 1], [-5 -5])] → [3.6666666667 1.8333333333 25 10]
    [K, S, e] = lqr([0 1; -2 -0.5], [0; 3], diag([4 1]), 0.5, [0.1; 0.2]); x = [K; S; sum(e), prod(e)] → [2.2847924828 1.7177358292;2.5753129383 0.3474654138;0.3474654138 0.2196226382;-5.6532074875 8.8543774485]
    [K, S] = dlqr([1 0.1; 0 1], [0.005; 0.1], eye(2), 2, [0.1; 0.2]); x = [K; S] → [0.66417605234 1.2966325491;19.522422475 13.08012784;13.08012784 25.333814028]
    [K, S] = lqr(ss([1 0.1; 0 1], [0.005; 0.1], [1 0], 0, 0.1), eye(2), 2); x = [K; S] → [0.65985541416 1.3248094187;20.077268297 14.150971698;14.150971698 28.203736959]
    [L, P] = lqe([0 1; -2 -0.5], [0; 1], [1 0], 2, 0.1); x = [L P] → [1.9592598421 0.19592598421 0.19193495645;1.9193495645 0.19193495645 0.86386989913]
    [M, P, Z] = dlqe([1 0.1; 0 1], eye(2), [1 0], eye(2), 0.1); x = [M P Z] → [0.92400219125 1.2158274119 1.1470952061 0.092400219125 0.087176722093;0.87176722093 1.1470952061 11.59918484 0.087176722093 10.59918484]
    [X, e, G] = care([0 1; 0 0], [0; 1], eye(2), 1); x = [X; G] → [1.7320508076 1;1 1.7320508076;1 1.7320508076]
    [X, e, G] = dare([1 0.1; 0 1], [0.005; 0.1], eye(2), 1); x = [X; G] → [17.834931322 10.012492197;10.012492197 17.85658646;0.91707456311 1.635596185]
    [lyap([0 1; -2 -3], [1 0; 0 2]), dlyap([0.5 1; 0 0.2], eye(2)), lyap([1 2; 0 3], [4 1; 0 5], [1 2; 3 4])] → [1.0833333333 -0.5 3.0308641975 0.23148148148 -0.028571428571 -0.17976190476;-0.5 0.66666666667 0.23148148148 1.0416666667 -0.42857142857 -0.44642857143]
  `);
});
