import { ActionIcon, Menu } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { save } from "../api/files";
import { PALETTES, type Palette } from "../ui/palette";
import { DPI, toPng } from "./png";
import { standalone, toSvg } from "./svg";

interface Props {
  /** What the figure shows. It is the title, and names the file. */
  label: string;
  /** The figure as it stands, with its legend, in these colours: an `<svg>` element, or its markup. */
  picture: (palette: Palette) => ReactNode | Promise<string>;
}

const FORMATS = {
  svg: { text: "SVG, to edit", encode: toSvg },
  png: { text: `PNG, ${DPI} dpi`, encode: toPng },
};

/** The button that saves a figure as SVG or PNG. */
export function SaveFigure({ label, picture }: Props) {
  const saving = useMutation({
    async mutationFn(format: keyof typeof FORMATS) {
      const svg = standalone(await picture(PALETTES.light), label, PALETTES.light);
      const name = label.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "figure";
      save(await FORMATS[format].encode(svg), `${name.slice(0, 80)}.${format}`);
    },
    throwOnError: true,
  });
  return (
    <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon
          aria-label="Save figure"
          title="Save figure"
          variant="subtle"
          color="gray"
          c="dimmed"
          size="sm"
          loading={saving.isPending}
          data-screen-only
        >
          <IconDownload size={15} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => saving.mutate("svg")}>{FORMATS.svg.text}</Menu.Item>
        <Menu.Item onClick={() => saving.mutate("png")}>{FORMATS.png.text}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
