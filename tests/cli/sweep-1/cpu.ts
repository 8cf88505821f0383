export default function (tt, slope) {
  tt.initKernel("prioFP");
  tt.createPeriodicTask("fill", 0, 1, () => (tt.analogOut(1, slope), -1));
}
