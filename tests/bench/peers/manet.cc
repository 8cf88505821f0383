// Five flows across a grid of radios under AODV. Arguments: nodes in a row, seed.
// Its work is the simulated seconds, and its further figures are the frames and the share of the packets delivered.
#include <cstdlib>
#include <ns3/aodv-module.h>
#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/mobility-module.h>
#include <ns3/network-module.h>
#include <ns3/wifi-module.h>
#include "stopwatch.h"
using namespace ns3;

const int FLOWS = 5, FLOW_LENGTH = 97, PACKET_BYTES = 64, PORT = 9, SECONDS = 100;
static long frames = 0, delivered = 0;

static void countFrame(Ptr<const Packet>, double) { frames++; }
static void sendPacket(Ptr<Socket> socket) { socket->Send(Create<Packet>(PACKET_BYTES)); }
static void receivePackets(Ptr<Socket> socket) {
  while (socket->Recv()) delivered++;
}

static NetDeviceContainer installRadios(const NodeContainer &nodes) {
  YansWifiChannelHelper channel;
  channel.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
  channel.AddPropagationLoss("ns3::RangePropagationLossModel", "MaxRange", DoubleValue(120));
  YansWifiPhyHelper phy;
  phy.SetChannel(channel.Create());
  WifiMacHelper mac;
  mac.SetType("ns3::AdhocWifiMac");
  WifiHelper wifi;
  wifi.SetStandard(WIFI_STANDARD_80211b);
  const StringValue rate("DsssRate1Mbps");
  wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager", "DataMode", rate, "ControlMode", rate);
  return wifi.Install(phy, mac, nodes);
}

int main(int, char **argv) {
  const int side = std::atoi(argv[1]);
  RngSeedManager::SetRun(std::atoi(argv[2]));
  NodeContainer nodes(side * side);

  MobilityHelper grid;
  grid.SetPositionAllocator("ns3::GridPositionAllocator", "DeltaX", DoubleValue(100), "DeltaY", DoubleValue(100),
                            "GridWidth", UintegerValue(side));
  grid.Install(nodes);
  const NetDeviceContainer radios = installRadios(nodes);
  InternetStackHelper internet;
  internet.SetRoutingHelper(AodvHelper());
  internet.Install(nodes);
  const Ipv4InterfaceContainer interfaces = Ipv4AddressHelper("10.0.0.0", "255.255.0.0").Assign(radios);

  for (int flow = 0; flow < FLOWS; flow++) {
    const int row = flow * (side - 1) / (FLOWS - 1), from = row * side, to = (side - row) * side - 1;
    const auto sink = Socket::CreateSocket(nodes.Get(to), UdpSocketFactory::GetTypeId());
    sink->Bind(InetSocketAddress(Ipv4Address::GetAny(), PORT));
    sink->SetRecvCallback(MakeCallback(receivePackets));
    const auto source = Socket::CreateSocket(nodes.Get(from), UdpSocketFactory::GetTypeId());
    source->Connect(InetSocketAddress(interfaces.GetAddress(to), PORT));
    for (int packet = 0; packet < FLOW_LENGTH; packet++)
      Simulator::ScheduleWithContext(from, Seconds(2.1 + 0.2 * flow + packet), sendPacket, source);
  }
  Config::ConnectWithoutContext("/NodeList/*/DeviceList/*/$ns3::WifiNetDevice/Phy/PhyTxBegin", MakeCallback(countFrame));

  Simulator::Stop(Seconds(SECONDS));
  const Stopwatch stopwatch;
  Simulator::Run();
  std::printf("%d %f %ld %f\n", SECONDS, stopwatch.seconds(), frames, double(delivered) / (FLOWS * FLOW_LENGTH));
  Simulator::Destroy();
  return 0;
}
