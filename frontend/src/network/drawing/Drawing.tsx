import { Box, Flex, Stack, Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { type ReactNode, useRef, useState } from "react";
import { SaveFigure } from "../../figures/SaveFigure";
import type { Placing } from "../layout/useLayout";
import type { Portrait } from "../picture/portrait";
import { Still } from "../picture/Still";
import classes from "./Drawing.module.css";
import { type Handle, Surface } from "./Surface";
import { Tools } from "./Tools";
import { ViewMenu } from "./ViewMenu";

const KEYS = "Arrows go between nodes, Enter selects, and E goes through a node’s edges.";

interface Props {
  /** What the figure shows. It names the saved file. */
  label: string;
  portrait: Portrait;
  placing: Placing;
  /** Moves the time, if there is one. */
  onStep?: (by: number) => void;
  /** More for the menu that holds the layout. */
  settings?: ReactNode;
  /** Controls at the end of the caption's line. */
  corner?: ReactNode;
  /** Written over the picture. */
  notice?: string;
}

/** A network that fills the free space of a flex column, with its buttons. */
export function Drawing(props: Props) {
  const { label, portrait, placing, onStep, settings, corner, notice } = props;
  const { ref, width, height } = useElementSize();
  const cornerSize = useElementSize();
  const surface = useRef<Handle>(null);
  const [byKeyboard, setByKeyboard] = useState(false);
  return (
    <Flex flex={1} mih={300} gap={4}>
      <Box ref={ref} pos="relative" flex={1}>
        {width > 0 && (
          <Surface
            ref={surface}
            portrait={portrait}
            placing={placing}
            width={Math.floor(width)}
            height={Math.floor(height)}
            reserved={cornerSize.width}
            onStep={onStep}
            onKeyboard={setByKeyboard}
          />
        )}
        <div ref={cornerSize.ref} className={classes.corner}>
          {corner}
        </div>
        <Text size="xs" c="dimmed" className={classes.notice} aria-live="polite">
          {notice ?? (byKeyboard && KEYS)}
        </Text>
      </Box>
      <Stack gap={4} align="center" w={28}>
        <SaveFigure
          label={label}
          picture={(palette) => <Still portrait={portrait} palette={palette} />}
        />
        <ViewMenu>{settings}</ViewMenu>
        <Box mt="auto">
          <Tools surface={surface} timed={Boolean(onStep)} />
        </Box>
      </Stack>
    </Flex>
  );
}
