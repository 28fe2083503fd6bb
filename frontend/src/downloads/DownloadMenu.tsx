import { Button, Dialog, Menu } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Fragment } from "react";
import type { NetworkFormat } from "../api/exports";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint } from "../ui/Section";

interface Offer {
  name: string;
  hint: string;
  download: () => Promise<void>;
}

export interface Offers {
  label?: string;
  offers: Offer[];
}

const FORMATS = [
  { format: "graphml", name: "GraphML", hint: "For Cytoscape, igraph and most others" },
  { format: "cyjs", name: "Cytoscape JSON", hint: "For Cytoscape, already laid out" },
  { format: "gexf", name: "GEXF", hint: "For Gephi" },
] as const;

/** A network in each format. `course` says what GEXF adds, if the network changes with time. */
export function networkOffers(
  download: (format: NetworkFormat) => Promise<void>,
  course = "",
): Offer[] {
  return FORMATS.map(({ format, name, hint }) => ({
    name,
    hint: format === "gexf" ? hint + course : hint,
    download: () => download(format),
  }));
}

/** "galFiltered" for "galFiltered.sif.gz". */
export function stemOf(fileName: string): string {
  return fileName.replace(/(?<=.)\.\w+(\.gz)?$/, "");
}

export function DownloadMenu({ groups }: { groups: Offers[] }) {
  const taking = useMutation({ mutationFn: (offer: Offer) => offer.download() });
  return (
    <>
      <Menu position="bottom-end" shadow="md" width={320} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button
            size="xs"
            variant="default"
            flex="none"
            leftSection={<IconDownload size={14} />}
            loading={taking.isPending}
          >
            Download
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {groups.map(({ label, offers }, at) => (
            <Fragment key={offers[0]?.name}>
              {at > 0 && <Menu.Divider />}
              {label && <Menu.Label>{label}</Menu.Label>}
              {offers.map((offer) => (
                <Menu.Item key={offer.name} py={4} onClick={() => taking.mutate(offer)}>
                  {offer.name}
                  <Hint>{offer.hint}</Hint>
                </Menu.Item>
              ))}
            </Fragment>
          ))}
        </Menu.Dropdown>
      </Menu>
      <Dialog opened={taking.isError} p={0} size="lg" withBorder={false}>
        <ProblemAlert title="It was not downloaded" problem={taking.error}>
          <Button size="xs" variant="default" onClick={taking.reset}>
            Close
          </Button>
        </ProblemAlert>
      </Dialog>
    </>
  );
}
