import { Group, Text, Title } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { downloadNetwork } from "../api/exports";
import { networkQuery } from "../api/uploads";
import { Questions } from "../details/Questions";
import { DownloadMenu, networkOffers, stemOf } from "../downloads/DownloadMenu";
import { RunList } from "../run/RunList";
import layout from "../run/Workspace.module.css";
import { count } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { Section } from "../ui/Section";
import { FirstSteps, useDirected } from "./FirstSteps";
import { NetworkReading } from "./NetworkReading";
import { UploadedPicture } from "./UploadedPicture";

/** An uploaded network: its picture, what can be asked of it, and how it was read. */
export function NetworkPage() {
  const { id = "" } = useParams();
  const { data: network } = useSuspenseQuery(networkQuery(id));
  const { file_name, nodes, edges, directed, columns } = network;
  const [isOneWay] = useDirected(network);
  const kind = directed === null ? "edge" : directed ? "directed edge" : "undirected edge";
  const carried = columns.slice(2).map((column) => `with ${column}s`);
  const offers = networkOffers((format) =>
    downloadNetwork("networks", { path: { id, format } }, stemOf(file_name)),
  );
  return (
    <>
      <title>{`${file_name} · Tidenet`}</title>
      <Group gap="sm" align="baseline">
        <Title>{file_name}</Title>
        <Text c="dimmed" mr="auto">
          {[count(nodes, "node"), count(edges, kind), ...carried].join(" · ")}
        </Text>
        <DownloadMenu groups={[{ offers }]} />
      </Group>
      <div className={layout.workspace}>
        <div className={layout.main}>
          {network.drawn.length ? (
            <UploadedPicture network={network} directed={isOneWay} />
          ) : (
            <Text c="dimmed">There is nothing to draw: each edge leads from a node to itself.</Text>
          )}
        </div>
        <aside className={layout.side}>
          <FirstSteps network={network} />
          <NetworkReading network={network} />
          <Guarded>
            <Section title="Runs on this network">
              <RunList subject={id} />
            </Section>
            <Questions network={id} />
          </Guarded>
        </aside>
      </div>
    </>
  );
}
