// These styles come at once: other views share some, and the order of style sheets must not depend on the user's clicks.
import "../metrics/metrics.css";
import "../statistics/statistics.css";
import "../why/why.css";
import { onDemand } from "./on-demand";

export const FileList = onDemand(async () => (await import("../code/FileList")).FileList);
export const BreakpointList = onDemand(async () => (await import("../debugger/BreakpointList")).BreakpointList);
export const Messages = onDemand(async () => (await import("../debugger/Messages")).Messages);
export const MessageTools = onDemand(async () => (await import("../debugger/Messages")).MessageTools);
export const ModelTree = onDemand(async () => (await import("../debugger/ModelTree")).ModelTree);
export const StatePanel = onDemand(async () => (await import("../debugger/StatePanel")).StatePanel);
export const ConsoleView = onDemand(async () => (await import("../output/ConsoleView")).ConsoleView);
export const Statistics = onDemand(async () => (await import("../statistics/Statistics")).Statistics);
export const StatisticsTools = onDemand(async () => (await import("../statistics/Statistics")).StatisticsTools);
export const MetricsPanel = onDemand(async () => (await import("../metrics/MetricsPanel")).MetricsPanel);
export const WhyPanel = onDemand(async () => (await import("../why/WhyPanel")).WhyPanel);
export const NetSection = onDemand(async () => (await import("../net/NetSection")).NetSection);
export const XySection = onDemand(async () => (await import("../inspector/XySection")).XySection);
export const Replacement = onDemand(async () => (await import("../inspector/Replacement")).Replacement);
export const Experiments = onDemand(async () => (await import("../experiments/Experiments")).Experiments);
export const VisitBanner = onDemand(async () => (await import("../experiments/VisitBanner")).VisitBanner);
