import { ActionIcon, Popover, Table } from "@mantine/core";
import { IconFocusCentered, IconKeyboard, IconMinus, IconPlus } from "@tabler/icons-react";
import { memo, type RefObject } from "react";
import { ZOOM_STEP } from "./keys";
import type { Handle } from "./Surface";

const HELP = [
  ["Select a node or an edge", "Click", "Enter; E for its edges"],
  ["Pick further nodes", "Shift-click", "Shift+Enter"],
  ["Select nothing", "Click the background", "Esc"],
  ["Go to another node", "", "Arrows; N for each in turn"],
  ["Move a node", "Drag it", "Ctrl+Shift+arrows"],
  ["Pan", "Drag the background", "Shift+arrows"],
  ["Zoom, or reset", "Scroll", "+ and −, or 0"],
];
const TIME_HELP = ["Step through time", "", ", and ."];

interface Props {
  surface: RefObject<Handle | null>;
  timed: boolean;
}

/** The buttons beside a drawing. */
export const Tools = memo(function Tools({ surface, timed }: Props) {
  const buttons = [
    { label: "Zoom in", Icon: IconPlus, onClick: () => surface.current?.zoomBy(ZOOM_STEP) },
    { label: "Zoom out", Icon: IconMinus, onClick: () => surface.current?.zoomBy(1 / ZOOM_STEP) },
    { label: "Reset the view", Icon: IconFocusCentered, onClick: () => surface.current?.reset() },
  ];
  return (
    <ActionIcon.Group orientation="vertical">
      {buttons.map(({ label, Icon, onClick }) => (
        <ActionIcon
          key={label}
          variant="default"
          title={label}
          aria-label={label}
          onClick={onClick}
        >
          <Icon size={16} />
        </ActionIcon>
      ))}
      <Popover position="left-end" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon variant="default" title="Mouse and keys" aria-label="Mouse and keys">
            <IconKeyboard size={16} />
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown p="xs">
          <Table
            fz="xs"
            verticalSpacing={3}
            data={{ head: ["To", "Mouse", "Keys"], body: timed ? [...HELP, TIME_HELP] : HELP }}
          />
        </Popover.Dropdown>
      </Popover>
    </ActionIcon.Group>
  );
});
